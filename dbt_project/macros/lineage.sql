{# Each model leaves its compiled code in the warehouse, for the leak check, the versions and serving. #}

{% macro prepare_lineage() %}
    {% if execute and flags.WHICH in ('build', 'run', 'seed') %}
        create schema if not exists lineage;
        create table if not exists lineage.built_models (name varchar, schema_name varchar, definition varchar);
        create or replace view lineage.model_definitions as
        select built.definition, list(columns.column_name order by columns.column_index) as column_names
        from lineage.built_models as built
        inner join duckdb_columns() as columns on built.name = columns.table_name and built.schema_name = columns.schema_name
        group by built.definition;
        create or replace view lineage.pure_functions as
        select function_name from duckdb_functions()
        where function_type in ('scalar', 'aggregate', 'macro')
        group by function_name
        having bool_and(internal and coalesce(
            stability = 'CONSISTENT', not regexp_matches(macro_definition, '(?i)select|current|now|random|uuid|sleep'), false
        ))
    {% endif %}
{% endmacro %}

{% macro record_model() %}
    {% if execute %}
        {% set columns = {} %}
        {% for name, column in model.columns.items() %}
            {% do columns.update({name: {
                'description': column.description,
                'tags': column.tags + column.get('config', {}).get('tags', []),
            }}) %}
        {% endfor %}
        {% set parents = [] %}
        {% for parent in model.get('refs', []) %}
            {% do parents.append(parent.name) %}
        {% endfor %}
        {% set definition = {
            'name': model.name,
            'schema': model.schema,
            'code': _code_of(model),
            'columns': columns,
            'parents': parents,
            'is_python': model.language == 'python',
            'is_outside_table': model.fqn[1:3] == ['outside', 'tables'],
            'has_side_effects': model.config.materialized not in ('table', 'view', 'seed', 'refreshable_table', 'feature_table')
                or (model.config['pre-hook'] + model.config['post-hook']) | length > 1
                or model.config.get('sql_header') is string,
            'meta': model.config.meta,
        } %}
        delete from lineage.built_models where name = '{{ model.name }}';
        insert into lineage.built_models
        values ('{{ model.name }}', '{{ model.schema }}', {{ as_literal(tojson(definition)) }})
    {% endif %}
{% endmacro %}

{% macro _code_of(model) %}
    {% if model.resource_type == 'seed' %}
        {{ return(_as_values(this) if model.schema == 'seeds' else 'select null') }}
    {% endif %}
    {{ return(model.raw_code if model.language == 'python' else model.compiled_code) }}
{% endmacro %}

{# A seed that features may read is recorded as the query that gives its rows, so that their versions follow them. #}
{% macro _as_values(seed) %}
    {% set rows = run_query('select cast(columns(*) as varchar) from ' ~ seed) %}
    {% set values %}
        {%- for row in rows %}('{{ row | map('replace', "'", "''") | join("', '") }}'){{ ', ' if not loop.last }}{% endfor -%}
    {% endset %}
    {{ return('select seed.* from (values ' ~ values ~ ') as seed (' ~ rows.column_names | join(', ') ~ ')') }}
{% endmacro %}
