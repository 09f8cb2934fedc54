{# Schemas are named as configured, without dbt's target prefix: analysts type them. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}

{% macro require_ingest() %}
    {% if execute and flags.WHICH in ('build', 'run', 'test') %}
        {% set found = run_query(
            "select 1 from duckdb_tables() where schema_name = 'raw' and table_name = 'files'"
        ) %}
        {% if found | length == 0 %}
            {{ exceptions.raise_compiler_error(
                "Nothing is loaded into " ~ target.path ~ " yet. Run `courtcast ingest PATH` first, "
                ~ "or `courtcast run --demo` and set COURTCAST_WAREHOUSE to the demo warehouse."
            ) }}
        {% endif %}
    {% endif %}
{% endmacro %}

{# Leaves a row that has not passed the gate, so that the next command that trains runs the gate first. #}
{% macro record_build(results) %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% set built = results | selectattr('node.resource_type', 'eq', 'model') | list %}
        {% set models = graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | list %}
        {% set failed = results | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
        {% set stage = env_var('COURTCAST_STAGE', 'all' if flags.WHICH == 'build' and built | length == models | length else 'part') %}
        insert into store.builds (build_number, built_at, files_hash, project_hash, stage)
        select
            (select coalesce(max(build_number), 0) + 1 from store.builds),
            timezone('UTC', now()),
            files_hash,
            nullif('{{ env_var("COURTCAST_PROJECT_HASH", "") }}', ''),
            '{{ "part" if failed else stage }}'
        from store.loaded_files_hash
    {% endif %}
{% endmacro %}

{# Model names must be unique, so `analytics.matches` is built by the model `analytics_matches`. #}
{% macro generate_alias_name(custom_alias_name, node) -%}
    {{ custom_alias_name or node.name.removeprefix('analytics_') }}
{%- endmacro %}
