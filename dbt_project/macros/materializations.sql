{#
    DuckDB replaces a relation inside a transaction, so these do without dbt's renaming and backup, which took a
    third of a small build.
#}
{% materialization view, adapter='duckdb' %}
    {% set target = begin_relation('view') %}
    {% call statement('main') %} create or replace view {{ target }} as ({{ sql ~ '\n' }}) {% endcall %}
    {{ return(finish_relation(target)) }}
{% endmaterialization %}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set target = begin_relation('table') %}
    {% set writing = refreshing(target) or 'create or replace table ' ~ target ~ ' as select * from model_rows' %}
    {% if config.meta_get('stored_by') %}{% set writing = writing ~ ' order by ' ~ config.meta_get('stored_by') %}{% endif %}
    {% if model.language == 'python' %}
        {% call statement('main', language='python') %}{{ python_writing(writing) }}{% endcall %}
    {% elif config.meta_get('differences') is not none %}
        {{ write_features(target) }}
    {% else %}
        {% call statement('main') %} {{ writing | replace('model_rows', '(' ~ sql ~ '\n)') }} {% endcall %}
    {% endif %}
    {{ return(finish_relation(target)) }}
{% endmaterialization %}

{% macro begin_relation(type) %}
    {% set existing = load_cached_relation(this) %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% if existing and existing.type != type %}{% do adapter.drop_relation(existing) %}{% endif %}
    {{ return(this.incorporate(type=type)) }}
{% endmacro %}

{% macro finish_relation(target) %}
    {% do persist_docs(target, model) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [target]}) }}
{% endmacro %}

{% macro python_writing(statements) -%}
{{ compiled_code }}

def materialize(rows, connection):
    connection.register("model_rows", rows)
    connection.execute({{ statements | tojson }})
    connection.unregister("model_rows")
{% endmacro %}
