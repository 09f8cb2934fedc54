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

{# The fault of a row that stands for no match. Games or a walkover in the score outweigh a comment. #}
{% macro unplayed_fault(score, comment='null') -%}
    {%- set words -%}
        '(?i)^(\D*[(,:;\p{Pd}])?\PL*((the )?match )?(was )?(cancel|canc\b|postpon|p-?p\b|ppd\b|(re)?sched|upcoming'
        || '|(not|never|un|to be|did not)[ _-]?(yet )?(play|start|held|contested)|no (match|play|contest)\b|dnp\b|n/p\b'
        || '|abandoned|called off|(rain|wash)(ed)?[ -]?(off|out)|void|annul|bye\b|tb[acd]\b)'
    {%- endset -%}
    case
        when regexp_matches({{ score }}, '(?i)^\PL*[1-9]|w[./ ]*o\b|walk') then null
        when regexp_matches({{ score }}, {{ words }}) then 'the match was not played (' || {{ score }} || ')'
        when regexp_matches({{ comment }}, {{ words }}) and not regexp_matches({{ comment }}, '(?i)\bfrom\b')
            and not coalesce(regexp_matches({{ score }}, '[1-9]'), false)
            then 'the match was not played (' || {{ comment }} || ')'
    end
{%- endmacro %}

{# Some collections write -1 for a missing number. #}
{% macro unless_minus_one(cell) -%}
    if(regexp_full_match({{ cell }}, '[-\x{2212}]1([.,]0*)?([eE]\+?0+)?'), null, {{ cell }})
{%- endmacro %}
