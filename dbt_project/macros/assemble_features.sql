{#
    Joins groups of features into one row per match. A group with a `side` column has a row for each
    player, and its column x becomes player1_x and player2_x. Every feature is stored as a float.
#}
{% macro assemble_features(groups) %}
    {%- set spine = ref('match_spine') -%}
    {#- courtcast lists the models of the user's own features folder here. sqlfluff has no env_var. -#}
    {%- for name in (env_var('COURTCAST_OWN_FEATURES', '') if env_var is defined else '').split() -%}
        {%- do groups.append(ref(name)) -%}
    {%- endfor -%}
    {%- set by_match, by_side = feature_columns(groups) if execute and env_var is defined else ({}, {}) %}

    with
    {%- for group, columns in by_match.items() | list + by_side.items() | list %}
        {{ step(group.identifier ~ '_rows', group_rows(group, columns, group in by_side)) }}
    {%- endfor %}

    joined as (
        select
            spine.match_id
            {%- for group, columns in by_match.items() %}
                {%- for column in columns %},
                    {{ group.identifier }}_rows.{{ adapter.quote(column) }}
                {%- endfor %}
            {%- endfor %}
            {%- for group, columns in by_side.items() %}
                {%- for column in columns %}
                    {%- for side in [1, 2] %},
                        {{ group.identifier }}_{{ side }}.{{ adapter.quote(column) }}
                            as {{ adapter.quote('player' ~ side ~ '_' ~ column) }}
                    {%- endfor %}
                {%- endfor %}
            {%- endfor %}
        from {{ spine }} as spine
        {%- for group in by_match %}
            left join {{ group.identifier }}_rows on spine.match_id = {{ group.identifier }}_rows.match_id
        {%- endfor %}
        {%- for group in by_side %}
            {%- for side in [1, 2] %}
                {%- set alias = group.identifier ~ '_' ~ side %}
                left join {{ group.identifier }}_rows as {{ alias }}
                    on spine.match_id = {{ alias }}.match_id and {{ alias }}.side = {{ side }}
            {%- endfor %}
        {%- endfor %}
    )

    {#- The model's `differences` lists the pairs that also get an x_diff column, as x or as (name, x). #}
    select
        *
        {%- for difference in (config.meta_get('differences', []) if env_var is defined else []) %}
            {%- set name, pair = (difference, difference) if difference is string else difference %},
            player1_{{ pair }} - player2_{{ pair }} as {{ name }}_diff
        {%- endfor %}
    from joined
{% endmacro %}

{# The feature columns of the groups that have a row for each match, and of those that have one for each player. #}
{% macro feature_columns(groups) %}
    {%- set owners, by_match, by_side = {}, {}, {} -%}
    {%- for group in groups -%}
        {%- set columns = adapter.get_columns_in_relation(group) | map(attribute='name') | map('lower') | list -%}
        {%- do (by_side if 'side' in columns else by_match).update({
            group: columns | reject('in', ['match_id', 'side']) | list
        }) -%}
        {%- if columns and 'match_id' not in columns -%}
            {{ exceptions.raise_compiler_error("The feature model " ~ group.identifier ~ " has no match_id column.") }}
        {%- endif -%}
        {%- for column in columns if column not in ('match_id', 'side') -%}
            {%- set name = ('player1_' if 'side' in columns else '') ~ column -%}
            {%- if owners.setdefault(name, group.identifier) != group.identifier -%}
                {{ exceptions.raise_compiler_error(
                    "Both " ~ owners[name] ~ " and " ~ group.identifier ~ " define the feature " ~ column ~ "."
                ) }}
            {%- endif -%}
        {%- endfor -%}
    {%- endfor %}
    {{ return((by_match, by_side)) }}
{% endmacro %}

{% macro group_rows(group, columns, has_sides) %}
    select
        match_id{{ ', side' if has_sides }}
        {%- for column in columns %},
            cast({{ adapter.quote(column) }} as float) as {{ adapter.quote(column) }}
        {%- endfor %}
    from {{ group }}
{% endmacro %}
