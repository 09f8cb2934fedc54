{# Text cells to values. None of these raises: what cannot be read is null. #}

{# Composed accents, single plain spaces and straight apostrophes. Most cells are ASCII and skip the slow branch. #}
{% macro parse_text(cell) -%}
    case
        when strlen({{ cell }}) = length({{ cell }}) and not contains({{ cell }}, '  ') then {{ cell }}
        else regexp_replace(replace(nfc_normalize({{ cell }}), chr(8217), chr(39)), '[\s\pZ]+', ' ', 'g')
    end
{%- endmacro %}

{# A code or a word from a short list, which people end with a period. #}
{% macro parse_keyword(cell) -%}
    upper(rtrim({{ cell }}, '.'))
{%- endmacro %}

{% macro parse_number(cell) -%}
    case when isfinite(try_cast(replace({{ cell }}, ',', '.') as double))
        then try_cast(replace({{ cell }}, ',', '.') as double) end
{%- endmacro %}

{# A whole number. The slow branches read 1.2E+03, 1,234 and 1.234 as thousands, and 12,0 as twelve. #}
{% macro parse_count(cell, type='integer') -%}
    case
        when {{ cell }} is null then null
        when (strlen({{ cell }}) < 3 and not contains({{ cell }}, '.')) or regexp_full_match({{ cell }}, '-?\d+')
            then try_cast({{ cell }} as {{ type }})
        when regexp_full_match({{ cell }}, '\d([.,]\d+)?[eE]\+?\d\d?')
            then try_cast(if({{ parse_number(cell) }} % 1 = 0, {{ parse_number(cell) }}, null) as {{ type }})
        else try_cast(regexp_extract(
            regexp_replace({{ cell }}, '[.,\x{2019}''\pZ](\d{3})\b', '\1', 'g'),
            '(?i)^(-?\d+)([.,]0*)?(\pZ*(min|pts)\.?)?$',
            1
        ) as {{ type }})
    end
{%- endmacro %}

{# A spreadsheet takes an id of digits for a number: it drops the leading zeros and may write 104,925.0. #}
{% macro parse_id(cell) -%}
    ltrim(case
        when regexp_full_match({{ cell }}, '\w+') then upper({{ cell }})
        else coalesce(cast({{ parse_count(cell, 'bigint') }} as varchar), upper({{ cell }}))
    end, '0')
{%- endmacro %}

{# `date_order` is the file's: 'dmy' or 'mdy'. Without one, only dates that need none are read. #}
{% macro parse_date(cell, date_order) -%}
    {%- set numeric %}'^(\d{1,2})[./\pZ-]+(\d{1,2})[./\pZ-]+(\d{4}|\d{2})([\pZTt,].*)?$'{% endset -%}
    cast(case
        when regexp_full_match({{ cell }}, '\d{8}([.,]0+)?') then try_strptime(left({{ cell }}, 8), '%Y%m%d')
        when regexp_full_match({{ cell }}, '\d\d([.,''\pZ]\d{3}){2}([.,]0+)?|\d[.,]\d{7}0*[eE]\+?0?7')
            then try_strptime(left(regexp_replace({{ cell }}, '\D', '', 'g'), 8), '%Y%m%d')
        when regexp_matches({{ cell }}, '^\d{4}[./-]\d{1,2}[./-]\d{1,2}') then try_strptime(
            regexp_replace({{ cell }}, '^(\d{4}).(\d{1,2}).(\d{1,2}).*$', '\1-\2-\3'), '%Y-%m-%d'
        )
        when regexp_full_match({{ cell }}, '[1-6]\d{4}([.,]\d+)?')
            then date '1899-12-30' + cast(left({{ cell }}, 5) as integer)
        when regexp_matches({{ cell }}, {{ numeric }}) then try_strptime(
            case
                when {{ date_order }} = 'mdy' then regexp_replace({{ cell }}, {{ numeric }}, '\2-\1-\3')
                when {{ date_order }} = 'dmy'
                    or cast(regexp_extract({{ cell }}, {{ numeric }}, 1) as integer)
                    = cast(regexp_extract({{ cell }}, {{ numeric }}, 2) as integer)
                    then regexp_replace({{ cell }}, {{ numeric }}, '\1-\2-\3')
            end,
            ['%d-%m-%y', '%d-%m-%Y']
        )
        when regexp_matches({{ cell }}, '\d') then try_strptime(
            trim(regexp_replace(regexp_replace(regexp_replace(
                lower({{ cell }}), '^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\d+:\d+.*$|(\d)(st|nd|rd|th)\b', '\2', 'g'
            ), '([a-z]{3})[a-z]*', '\1'), '[\pZ,./-]+', ' ', 'g')),
            ['%d %b %y', '%d %b %Y', '%b %d %y', '%b %d %Y', '%Y %b %d']
        )
    end as date)
{%- endmacro %}
