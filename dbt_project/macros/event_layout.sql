{# Sackmann's layout and TennisMyLife's share their columns. These are the ones read the same way. #}
{% macro event_layout_columns(rows) -%}
    {{ rows }}.tourney_name as tournament,
    {{ rows }}.tourney_name as venue,
    {{ rows }}.tourney_date as date_text,
    -- The tour's own event number, which the two layouts pad differently.
    regexp_replace(upper({{ rows }}.tourney_id), '-0+', '-') as event_code,
    {{ rows }}.tourney_level as level_text,
    {{ rows }}.surface as surface_text,
    {{ rows }}.round as round_text,
    try_cast({{ rows }}.best_of as tinyint) as best_of,
    {{ rows }}.score,
    try_cast({{ rows }}.minutes as smallint) as minutes,
    true as has_ranks,
    {%- for side in ['winner', 'loser'] %}
        -- A spreadsheet drops the leading zeros of an id.
        ltrim(upper({{ rows }}.{{ side }}_id), '0') as {{ side }}_source_id,
        {{ rows }}.{{ side }}_name,
        upper({{ rows }}.{{ side }}_entry) as {{ side }}_entry,
        upper({{ rows }}.{{ side }}_hand) as {{ side }}_hand,
        upper({{ rows }}.{{ side }}_ioc) as {{ side }}_country,
        try_cast(replace({{ rows }}.{{ side }}_age, ',', '.') as float) as {{ side }}_age,
        {{ parse_count(rows ~ '.' ~ side ~ '_rank') }} as {{ side }}_rank,
        {{ parse_count(rows ~ '.' ~ side ~ '_rank_points') }} as {{ side }}_points,
        {%- for theirs, ours in serve_counts().items() %}
            try_cast({{ rows }}.{{ side[0] }}_{{ theirs }} as smallint) as {{ side }}_{{ ours }},
        {%- endfor %}
    {%- endfor %}
    {{ rows }}.file_id,
    {{ rows }}.line
{%- endmacro %}
