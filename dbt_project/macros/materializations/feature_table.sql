{#
    Runs the model's compiled SQL, which is what the leak check reads, in several statements: each CTE that `step`
    marks becomes a temporary table of its name, and the rest of the query then reads those. As one statement, all the
    groups' as-of joins would hold their memory to the end: 12 GB for 1.5 million matches.

    A refresh forecasts its matches like fixtures, by the same SQL with the spine swapped.
#}
{% materialization feature_table, adapter='duckdb' %}
    {% set target, spine = begin_table(), ref('match_spine') %}
    {% if is_refresh() %}
        {% set served = run_query('select features_query from lineage.serving_queries')[0][0] %}
        {% call statement('main') %}
            create temporary table resolved_fixtures as from {{ spine }} where played_order >= {{ refresh_moment() }};
            delete from {{ target }}
            where match_id not in (select match_id from {{ spine }} where played_order < {{ refresh_moment() }});
            insert into {{ target }} by name {{ served }};
            drop table resolved_fixtures
        {% endcall %}
    {% else %}
        {% set pattern = modules.re.compile('(?s)/\\* step \\*/ (\\w+) as materialized \\((.*?)\\), /\\* end \\*/') %}
        {% for name, query in pattern.findall(sql) %}
            {% do run_query('create temporary table ' ~ name ~ ' as ' ~ query) %}
            {% do _require_one_row_each(name) %}
        {% endfor %}
        {% call statement('main') %}
            create or replace table {{ target }} as {{ pattern.sub('', sql) }};
            {% for name, _ in pattern.findall(sql) %} drop table {{ name }}; {% endfor %}
        {% endcall %}
    {% endif %}
    {{ return(finish_table(target)) }}
{% endmaterialization %}

{% macro step(name, query) -%}
    /* step */ {{ name }} as materialized ({{ query }}), /* end */
{%- endmacro %}

{% macro _require_one_row_each(step) %}
    {% set key = "hash(*columns('^(match_id|side)$'))" %}
    {% if run_query('select count(*) > count(distinct ' ~ key ~ ') from ' ~ step)[0][0] %}
        {{ exceptions.raise_compiler_error(
            'The feature model ' ~ step.removesuffix('_rows') ~ ' gives more than one row for a match, or a match and side.'
        ) }}
    {% endif %}
{% endmacro %}
