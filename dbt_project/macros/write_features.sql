{% macro write_features(target) %}
    {% if refresh_moment() and load_cached_relation(target) %}
        {{ _serve_changed_matches(target) }}
    {% else %}
        {{ _assemble_in_stages(target) }}
    {% endif %}
{% endmacro %}

{# The matches of a refresh are forecast like fixtures, by the query that the last build made from the same SQL. #}
{% macro _serve_changed_matches(target) %}
    {% set spine = ref('match_spine') %}
    {% set served = run_query('select features_query from lineage.serving_queries')[0][0] %}
    {% call statement('main') %}
        create temporary table resolved_fixtures as from {{ spine }} where played_order >= {{ refresh_moment() }};
        delete from {{ target }}
        where match_id not in (select match_id from {{ spine }} where played_order < {{ refresh_moment() }});
        insert into {{ target }} by name {{ served }};
        drop table resolved_fixtures
    {% endcall %}
{% endmacro %}

{#
    As one query, all the groups' as-of joins hold their memory to the end: 12 GB for 1.5 million matches. So each group
    is worked out alone and put in the spine's order, and the groups are then laid side by side.
#}
{% macro _assemble_in_stages(target) %}
    {% set groups = [] %}
    {% for parent in model.refs if parent.name != 'match_spine' %}{% do groups.append(ref(parent.name)) %}{% endfor %}
    {% set by_match, by_side = feature_columns(groups) %}
    {% set match_count = run_query(
        'create temporary table aligned_spine as select match_id, row_number() over (order by played_order, match_id)'
        ~ ' as position from ' ~ ref('match_spine') ~ ' order by position'
    )[0][0] %}
    {% set aligned = ['aligned_spine'] %}
    {% for group, columns in by_side.items() | list + by_match.items() | list if columns %}
        {% set sides = [1, 2] if group in by_side else [none] %}
        {% do run_query('create or replace temporary table group_rows as ' ~ group_rows(group, columns, group in by_side)) %}
        {% for side in sides %}
            {% do aligned.append(group_alias(group, side)) %}
            {% set aligning %}
                create temporary table {{ aligned[-1] }} as
                select chosen.* exclude (match_id{{ ', side' if side }})
                from (from group_rows {% if side %} where side = {{ side }} {% endif %}) as chosen
                right join aligned_spine using (match_id)
                order by aligned_spine.position
            {% endset %}
            {% if run_query(aligning)[0][0] != match_count %}
                {{ exceptions.raise_compiler_error(
                    'The feature model ' ~ group.identifier ~ ' gives more than one row for a match'
                    ~ (' and side.' if side else '.')
                ) }}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% call statement('main') %}
        drop table group_rows;
        create or replace table {{ target }} as
        with joined as (
            {{ select_features('aligned_spine', by_match, by_side) }}
            from {{ aligned | join(' positional join ') }}
        )
        {{ with_differences('joined') }};
        {% for table in aligned %} drop table {{ table }}; {% endfor %}
    {% endcall %}
{% endmacro %}
