{# Cells that tennis-data's layout and the plain one read the same way. #}

{# The tour that a level such as ATP250 or "WTA 1000" names. #}
{% macro tour_of_level(cell) -%}
    case
        when regexp_matches({{ cell }}, '(?i)\batp') = regexp_matches({{ cell }}, '(?i)\bwta') then null
        else lower(regexp_extract({{ cell }}, '(?i)\b(atp|wta)', 1))
    end
{%- endmacro %}

{% macro parse_status(cell) -%}
    case
        when damerau_levenshtein(lower({{ cell }}), 'completed') <= 2 then 'completed'
        when damerau_levenshtein(lower({{ cell }}), 'retired') <= 2 or {{ parse_keyword(cell) }} = 'RET' then 'retired'
        when damerau_levenshtein(lower({{ cell }}), 'walkover') <= 2 or upper({{ cell }}) = 'W/O' then 'walkover'
        when {{ parse_keyword(cell) }} in ('AWARDED', 'DISQUALIFIED') then 'defaulted'
    end
{%- endmacro %}

{# Some collections write -1 for a missing number. #}
{% macro unless_minus_one(cell) -%}
    if(regexp_full_match({{ cell }}, '[-\x{2212}]1([.,]0*)?([eE]\+?0+)?'), null, {{ cell }})
{%- endmacro %}
