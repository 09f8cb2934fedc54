{# Cells that bettors and odds feeds write. What cannot be read is null. #}

{# A dash, a zero or "n/a" says that there is no price. #}
{% macro unless_blank(cell) -%}
    if(regexp_full_match({{ cell }}, '(?i)\p{Pd}+|0([.,]0+)?|n/?a|nan|null|none|sp'), null, {{ cell }})
{%- endmacro %}

{% macro parse_signed(cell) -%}
    {{ parse_number("regexp_replace(" ~ cell ~ ", '^[\\p{Pd}\\x{2212}]', '-')") }}
{%- endmacro %}

{#
    Decimal odds from 2.5, 6/4, evens, +150 or -150. A spreadsheet drops the plus, so a bare 150 is American too
    where `is_american` says so.
#}
{% macro parse_odds(cell, is_american) -%}
    {%- set fraction %}'^(\d+) ?[/:-] ?(\d+)$'{% endset -%}
    case
        when regexp_full_match({{ cell }}, '(?i)ev(s|ens?)?( money)?') then 2
        when regexp_matches({{ cell }}, {{ fraction }})
            then 1 + cast(regexp_extract({{ cell }}, {{ fraction }}, 1) as double)
            / nullif(cast(regexp_extract({{ cell }}, {{ fraction }}, 2) as double), 0)
        when {{ parse_signed(cell) }} <= -100 then 1 - 100 / {{ parse_signed(cell) }}
        when {{ parse_number(cell) }} >= 100 and (starts_with({{ cell }}, '+') or {{ is_american }})
            then 1 + {{ parse_number(cell) }} / 100
        else {{ parse_number(cell) }}
    end
{%- endmacro %}

{# One of a pair. Beside decimal odds of 100 or more stands a price near 1. #}
{% macro parse_paired_odds(cell, other) -%}
    {{ parse_odds(cell, 'abs(' ~ parse_signed(other) ~ ') >= 100') }}
{%- endmacro %}

{# A number of games in quarters, such as 22.5, "O 22.5" or -3.25. #}
{% macro parse_line(cell) -%}
    {%- set number = parse_signed("regexp_replace(" ~ cell ~ ", '(?i)^(o/u|over|under|[ou]) ?| ?games$', '', 'g')") -%}
    case
        when regexp_full_match({{ cell }}, '(?i)pk|pick') then 0
        when {{ number }} * 4 % 1 = 0 then {{ number }}
    end
{%- endmacro %}

{# Seconds or milliseconds since 1970, written out. Other text stays. #}
{% macro unless_epoch(cell) -%}
    case
        when regexp_full_match({{ cell }}, '\d{10}(\d{3})?(\.0)?')
            then strftime(make_timestamp(cast(left({{ cell }}, 10) as bigint) * 1000000), '%Y-%m-%d %H:%MZ')
        else {{ cell }}
    end
{%- endmacro %}

{# The time of day that `cell` ends with, in parts. #}
{% macro time_parts(cell) -%}
    regexp_extract(
        {{ cell }},
        '(?i)(\d\d?):(\d\d)(?::\d\d(?:[.,]\d+)?)? ?([ap]m\b)? ?[(\[]?(?:(?:UTC|GMT)? ?([+-])(\d\d?):?(\d\d)?|([a-z_/]+))?',
        ['hour', 'minute', 'half', 'sign', 'zone_hours', 'zone_minutes', 'zone']
    )
{%- endmacro %}

{# In UTC, from a day and `time_parts`. A time with no zone, or one of two meanings such as IST, gives null. #}
{% macro parse_start(day, parts) -%}
    {%- set zones = {
        'Z': 'UTC', 'BST': 'Europe/London', 'CEST': 'Europe/Paris', 'EEST': 'Europe/Athens', 'MSK': 'Europe/Moscow',
        'ET': 'America/New_York', 'EST': 'America/New_York', 'EDT': 'America/New_York', 'CT': 'America/Chicago',
        'CDT': 'America/Chicago', 'PT': 'America/Los_Angeles', 'PDT': 'America/Los_Angeles',
        'AEST': 'Australia/Brisbane', 'AEDT': 'Australia/Sydney', 'IST': '', 'CST': '',
    } -%}
    {%- set zone -%}
        case upper({{ parts }}.zone)
            {%- for short, name in zones.items() %} when '{{ short }}' then '{{ name }}'{% endfor %}
            else {{ parts }}.zone
        end
    {%- endset -%}
    {%- set hour %}try_cast({{ parts }}.hour as integer){% endset -%}
    {%- set local -%}
        {{ day }} + to_hours(if({{ parts }}.half = '', {{ hour }}, {{ hour }} % 12 + if(lower({{ parts }}.half) = 'pm', 12, 0)))
        + to_minutes(try_cast({{ parts }}.minute as integer))
    {%- endset -%}
    case
        when {{ parts }}.sign <> ''
            then {{ local }} - to_minutes(
                if({{ parts }}.sign = '-', -1, 1)
                * (60 * cast({{ parts }}.zone_hours as integer) + cast('0' || {{ parts }}.zone_minutes as integer))
            )
        when lower({{ zone }}) in (select lower(zones.name) from pg_timezone_names() as zones)
            then timezone('UTC', timezone({{ zone }}, {{ local }}))
    end
{%- endmacro %}
