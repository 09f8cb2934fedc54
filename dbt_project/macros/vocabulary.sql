{# The sources' words for tours, levels, surfaces and rounds, in ours. Unknown words give null. #}

{% macro parse_tour(cell) -%}
    case
        when {{ parse_keyword(cell) }} in ('ATP', 'M', 'MEN') then 'atp'
        when {{ parse_keyword(cell) }} in ('WTA', 'W', 'WOMEN') then 'wta'
        when {{ parse_keyword(cell) }} = 'OTHER' then 'other'
    end
{%- endmacro %}

{# Levels and rounds can be numbers, which a spreadsheet rewrites as it does any other. #}
{% macro plain_label(cell) -%}
    coalesce(cast({{ parse_count(cell) }} as varchar), {{ cell }})
{%- endmacro %}

{% macro parse_surface(cell) -%}
    case
        when regexp_matches({{ cell }}, '(?i)clay|terre') then 'clay'
        when regexp_matches({{ cell }}, '(?i)hard|^dur|greenset|acrylic|^indoors?$') then 'hard'
        when regexp_matches({{ cell }}, '(?i)grass|gazon') then 'grass'
        when regexp_matches({{ cell }}, '(?i)carpet|moquette') then 'carpet'
    end
{%- endmacro %}

{# From a surface as feeds write it: "Indoor hard", "I.hard", "Hard (i)". #}
{% macro parse_is_indoor(cell) -%}
    case
        when regexp_matches({{ cell }}, '(?i)indoor|int.rieur|^i[. ]|\(i\)') then true
        when regexp_matches({{ cell }}, '(?i)outdoor|\(o\)') then false
    end
{%- endmacro %}

{% macro parse_level(cell) -%}
    case
        when regexp_matches({{ cell }}, '(?i)^g$|slam|chelem') then 'slam'
        when regexp_matches({{ cell }}, '(?i)^f$|masters cup|championships|finals') then 'finals'
        when regexp_matches({{ cell }}, '(?i)^(m|pm|t1|tier 1)$|masters|1000') then 'masters'
        when regexp_matches({{ cell }}, '(?i)^d$|davis|bjk|team') then 'team'
        when regexp_matches({{ cell }}, '(?i)^c$|challenger|125') then 'challenger'
        when regexp_matches({{ cell }}, '(?i)^(s|cc|e|j|[mw]?\d\d|[mw]?100)$|itf|futures') then 'itf'
        when regexp_matches({{ cell }}, '(?i)^([aiopw]|t\d)$|tier|tour|international|premier|[25]\d\d$')
            then 'tour'
    end
{%- endmacro %}

{# Whether a tour event is of the upper of its two grades. #}
{% macro parse_is_500(cell) -%}
    regexp_matches({{ cell }}, '(?i)500|gold|premier|^(p|t2|tier 2)$')
{%- endmacro %}

{# A round that has a name of its own. "2nd Round" has not: its name depends on the size of the draw. #}
{% macro parse_round(cell) -%}
    case
        when regexp_full_match(upper({{ cell }}), 'Q[1-5]|R(16|32|64|128|256)|QF|SF|F|RR|BR|ER')
            then upper({{ cell }})
        when regexp_matches({{ cell }}, '(?i)\bqual|^q-?r? ?[1-5]r?$')
            then 'Q' || coalesce(nullif(regexp_extract({{ cell }}, '[1-5]'), ''), '1')
        when regexp_matches({{ cell }}, '^1/(8|16|32|64|128)\b')
            then 'R' || 2 * cast(regexp_extract({{ cell }}, '^1/(\d+)', 1) as integer)
        when regexp_matches({{ cell }}, '(?i)quarter|^1/4|(last|of) 8$|^r8$') then 'QF'
        when regexp_matches({{ cell }}, '(?i)semi|^1/2|(last|of) 4$') then 'SF'
        when regexp_matches({{ cell }}, '(?i)(third|3rd).*(place|4th)|bronze') then 'BR'
        when regexp_matches({{ cell }}, '(?i)^(the )?finals?$') then 'F'
        when regexp_matches({{ cell }}, '(?i)robin|group|league|ladder') then 'RR'
        when regexp_matches({{ cell }}, '(?i)(last|of|^round|^r)[ -](16|32|64|128)$')
            then 'R' || regexp_extract({{ cell }}, '\d+$')
    end
{%- endmacro %}

{% macro parse_round_number(cell) -%}
    coalesce(
        try_cast(regexp_extract({{ cell }}, '(?i)^(?:r|rd|round)?\.?\s*([1-5])(?:st|nd|rd|th|\.)?\s*(?:r|rd|round)?$', 1) as integer),
        list_position(['first round', 'second round', 'third round', 'fourth round'], lower({{ cell }}))
    )
{%- endmacro %}

{# Group matches come before the knockout rounds. #}
{% macro rounds_in_order() -%}
    ['Q1', 'Q2', 'Q3', 'Q4', 'Q5', 'ER', 'RR', 'R256', 'R128', 'R64', 'R32', 'R16', 'QF', 'SF', 'BR', 'F']
{%- endmacro %}

{% macro round_order(round) -%}
    list_position({{ rounds_in_order() }}, {{ round }})
{%- endmacro %}

{% macro round_order_of(name) -%}
    {{ round_order("'" ~ name ~ "'") }}
{%- endmacro %}

{% macro is_qualifying(round) -%}
    ({{ round }} in ('Q1', 'Q2', 'Q3', 'Q4', 'Q5'))
{%- endmacro %}

{% macro serve_counts() -%}
    {{ return({
        'ace': 'aces', 'df': 'double_faults', 'svpt': 'serve_points', '1stin': 'first_serves_in',
        '1stwon': 'first_serves_won', '2ndwon': 'second_serves_won', 'svgms': 'service_games',
        'bpsaved': 'break_points_saved', 'bpfaced': 'break_points_faced'
    }) }}
{%- endmacro %}
