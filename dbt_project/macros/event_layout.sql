{# Sackmann's layout and TennisMyLife's share their columns. These are the ones read the same way. #}
{% macro event_layout_columns(rows) -%}
    {%- set entries = ['WC', 'Q', 'LL', 'PR', 'SE', 'ALT'] -%}
    {{ rows }}.tourney_name as tournament,
    {{ rows }}.tourney_name as venue,
    {{ rows }}.tourney_date as date_text,
    -- The tour's own event number, which the two layouts pad differently.
    regexp_replace(upper({{ rows }}.tourney_id), '-0+', '-') as event_code,
    {{ rows }}.tourney_level as level_text,
    {{ rows }}.surface as surface_text,
    {{ rows }}.round as round_text,
    {{ parse_count(rows ~ '.best_of', 'tinyint') }} as best_of,
    {{ rows }}.score,
    {{ parse_count(rows ~ '.minutes', 'smallint') }} as minutes,
    true as has_ranks,
    {%- for side in ['winner', 'loser'] %}
        {{ parse_id(rows ~ '.' ~ side ~ '_id') }} as {{ side }}_source_id,
        {{ rows }}.{{ side }}_name,
        -- The entry is sometimes typed one column early.
        coalesce(
            {{ parse_keyword(rows ~ '.' ~ side ~ '_entry') }},
            list_extract({{ entries }}, list_position({{ entries }}, {{ parse_keyword(rows ~ '.' ~ side ~ '_seed') }}))
        ) as {{ side }}_entry,
        {{ parse_keyword(rows ~ '.' ~ side ~ '_hand') }} as {{ side }}_hand,
        {{ parse_keyword(rows ~ '.' ~ side ~ '_ioc') }} as {{ side }}_country,
        try_cast(replace({{ rows }}.{{ side }}_age, ',', '.') as float) as {{ side }}_age,
        {{ parse_count(rows ~ '.' ~ side ~ '_rank') }} as {{ side }}_rank,
        {{ parse_count(rows ~ '.' ~ side ~ '_rank_points') }} as {{ side }}_points,
        {%- for theirs, ours in serve_counts().items() %}
            {{ parse_count(rows ~ '.' ~ side[0] ~ '_' ~ theirs, 'smallint') }} as {{ side }}_{{ ours }},
        {%- endfor %}
    {%- endfor %}
    {{ rows }}.file_id,
    {{ rows }}.line
{%- endmacro %}
