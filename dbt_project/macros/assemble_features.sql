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
    {%- for group, columns in by_side.items() %}
        {{ group.identifier }}_rows as materialized ({{ group_rows(group, columns, true) }}),
    {%- endfor %}

    joined as (
        {{ select_features('spine', by_match, by_side) }}
        from {{ spine }} as spine
        {%- for group in by_match %}
            left join {{ group }} as {{ group_alias(group) }} on spine.match_id = {{ group_alias(group) }}.match_id
        {%- endfor %}
        {%- for group in by_side %}
            {%- for side in [1, 2] %}
                left join {{ group.identifier }}_rows as {{ group_alias(group, side) }}
                    on
                        spine.match_id = {{ group_alias(group, side) }}.match_id
                        and {{ group_alias(group, side) }}.side = {{ side }}
            {%- endfor %}
        {%- endfor %}
    )

    {{ with_differences('joined') }}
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

{% macro group_alias(group, side=none) -%}
    {{ group.identifier }}_{{ side or 'match' }}
{%- endmacro %}

{% macro group_rows(group, columns, has_sides) %}
    select
        match_id{{ ', side' if has_sides }}
        {%- for column in columns %},
            cast({{ adapter.quote(column) }} as float) as {{ adapter.quote(column) }}
        {%- endfor %}
    from {{ group }}
{% endmacro %}

{% macro select_features(spine, by_match, by_side) -%}
    select
        {{ spine }}.match_id
        {%- for group, columns in by_match.items() %}
            {%- for column in columns %},
                cast({{ group_alias(group) }}.{{ adapter.quote(column) }} as float) as {{ adapter.quote(column) }}
            {%- endfor %}
        {%- endfor %}
        {%- for group, columns in by_side.items() %}
            {%- for column in columns %}
                {%- for side in [1, 2] %},
                    {{ group_alias(group, side) }}.{{ adapter.quote(column) }}
                        as {{ adapter.quote('player' ~ side ~ '_' ~ column) }}
                {%- endfor %}
            {%- endfor %}
        {%- endfor %}
{%- endmacro %}

{# The model's `differences` lists the pairs that also get an x_diff column, as x or as (name, x). #}
{% macro with_differences(relation) -%}
    select
        *
        {%- for difference in (config.meta_get('differences', []) if env_var is defined else []) %}
            {%- set name, pair = (difference, difference) if difference is string else difference %},
            player1_{{ pair }} - player2_{{ pair }} as {{ name }}_diff
        {%- endfor %}
    from {{ relation }}
{%- endmacro %}
