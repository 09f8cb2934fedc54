{# Schemas are named as configured, without dbt's target prefix: analysts type them. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}

{% macro require_ingest() %}
    {% if execute and flags.WHICH in ('build', 'run', 'test') %}
        {% set found = run_query(
            "select 1 from duckdb_tables() where schema_name = 'store' and table_name = 'issued_match_ids'"
        ) %}
        {% if found | length == 0 %}
            {{ exceptions.raise_compiler_error(
                "Nothing is loaded into " ~ target.path ~ " yet. Run `courtcast ingest PATH` first, "
                ~ "or `courtcast run --demo` and set COURTCAST_WAREHOUSE to the demo warehouse."
            ) }}
        {% endif %}
    {% endif %}
{% endmacro %}

{# No model may replace a table or view that someone else has made under its name. #}
{% macro refuse_foreign_relations() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% set is_first = not run_query(
            "from duckdb_tables() where schema_name = 'lineage' and table_name = 'built_models'"
        ) %}
        {% set foreign = run_query(
            "select lower(table_schema || '.' || table_name) from information_schema.tables"
            ~ ("" if is_first else " except select lower(schema_name || '.' || regexp_replace(name, '^analytics_', ''))"
            ~ " from lineage.built_models")
        ).columns[0].values() %}
        {% for node in graph.nodes.values() if node.resource_type in ('model', 'seed') %}
            {% if (node.schema ~ '.' ~ node.alias) | lower in foreign %}
                {{ exceptions.raise_compiler_error(
                    node.schema ~ '.' ~ node.alias ~ " was not made by courtcast, which needs that name. "
                    ~ "Rename it, or move it to a schema of your own."
                ) }}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}

{# No feature reads the user's other models, so a run of those alone is no build. #}
{% macro _feature_store_models() %}
    {% set models = graph.nodes.values() | selectattr('resource_type', 'eq', 'model') %}
    {{ return(models | rejectattr('fqn.1', 'eq', 'own') | list) }}
{% endmacro %}

{% macro _models_to_build() %}
    {% set is_building = execute and flags.WHICH in ('build', 'run') %}
    {{ return(_feature_store_models() | selectattr('unique_id', 'in', selected_resources) | list if is_building else []) }}
{% endmacro %}

{# A run counts as broken until its end says otherwise, since it may be killed. #}
{% macro begin_build() %}
    {% if _models_to_build() %}
        insert into store.builds (build_number, built_at, files_hash, project_hash, stage)
        select
            (select coalesce(max(build_number), 0) + 1 from store.builds),
            timezone('UTC', now()),
            files_hash,
            nullif('{{ env_var("COURTCAST_PROJECT_HASH", "") }}', ''),
            'broken'
        from store.loaded_files_hash
    {% endif %}
{% endmacro %}

{# The build has not passed the gate, so the next command that trains runs the gate first. #}
{% macro end_build(results) %}
    {% set built = _models_to_build() %}
    {% if built and results %}
        {% set is_whole = built | length == _feature_store_models() | length %}
        {% set has_failed = results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
        {# Forecasts read these tables together. #}
        {% set is_torn = not is_whole and built | selectattr('schema', 'in', ['core', 'history']) | list %}
        {% set stage = 'broken' if is_torn else 'all' if is_whole and flags.WHICH == 'build' else 'part' %}
        update store.builds set
            stage = '{{ "broken" if has_failed else env_var("COURTCAST_STAGE", stage) }}',
            built_at = timezone('UTC', now())
        where build_number = (select max(build_number) from store.builds) and stage = 'broken'
    {% endif %}
{% endmacro %}

{# The tests at `severity: warn` that found something when they last ran. #}
{% macro record_warnings(results) %}
    {% set tested = results | selectattr('node.resource_type', 'eq', 'test') | list if execute else [] %}
    {% if tested %}
        {% set tests = graph.nodes.values() | selectattr('resource_type', 'eq', 'test') | map(attribute='name') %}
        {% set untouched = tests | reject('in', tested | map(attribute='node.name') | list) %}
        create schema if not exists lineage;
        create table if not exists lineage.test_warnings (test varchar, failures bigint);
        delete from lineage.test_warnings where test not in ({% for name in untouched %}{{ as_literal(name) }}, {% endfor %}'');
        {% for result in tested if result.status == 'warn' %}
            insert into lineage.test_warnings values ({{ as_literal(result.node.name) }}, {{ result.failures }});
        {% endfor %}
    {% endif %}
{% endmacro %}

{# Text as an SQL literal. #}
{% macro as_literal(text) -%}
    '{{ text | string | replace("'", "''") }}'
{%- endmacro %}

{# Model names must be unique, so `analytics.matches` is built by the model `analytics_matches`. #}
{% macro generate_alias_name(custom_alias_name, node) -%}
    {{ custom_alias_name or node.name.removeprefix('analytics_') }}
{%- endmacro %}
