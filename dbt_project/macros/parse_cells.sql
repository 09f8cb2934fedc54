{# Text cells to values. None of these raises: what cannot be read is null. #}

{% macro parse_number(cell) -%}
    case when isfinite(try_cast(replace({{ cell }}, ',', '.') as double))
        then try_cast(replace({{ cell }}, ',', '.') as double) end
{%- endmacro %}

{# A whole number. The slow branch reads 1,234 and 1.234 as thousands, and 12,0 as twelve. #}
{% macro parse_count(cell, type='integer') -%}
    case
        when {{ cell }} is null then null
        when length({{ cell }}) < 3 or regexp_full_match({{ cell }}, '-?\d+')
            then try_cast({{ cell }} as {{ type }})
        else try_cast(regexp_extract(
            regexp_replace({{ cell }}, '[.,\x{2019}'' \x{a0}\x{202f}](\d{3})', '\1', 'g'),
            '^(-?\d+)([.,]0+)?$', 1
        ) as {{ type }})
    end
{%- endmacro %}

{# `date_order` is the file's: 'dmy' or 'mdy'. Without one, only dates that need none are read. #}
{% macro parse_date(cell, date_order) -%}
    {%- set numeric = "'^(\d{1,2})[./ -]+(\d{1,2})[./ -]+(\d{4}|\d{2})([ T,].*)?$'" -%}
    cast(case
        when regexp_full_match({{ cell }}, '\d{8}([.,]0+)?') then try_strptime(left({{ cell }}, 8), '%Y%m%d')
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
            ), '([a-z]{3})[a-z]*', '\1'), '[ ,./-]+', ' ', 'g')),
            ['%d %b %y', '%d %b %Y', '%b %d %y', '%b %d %Y', '%Y %b %d']
        )
    end as date)
{%- endmacro %}
