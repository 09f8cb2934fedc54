{#
    The clock that every feature runs on: 100 ticks a day, of which a round's order picks one.
    Tick 0 is the start of the day, before any match, and tick 99 its end.
#}
{% macro clock(day, tick) -%}
    cast(({{ day }} - date '1900-01-01') * 100 + {{ tick }} as integer)
{%- endmacro %}

{% macro days(count) -%}
    {{ count * 100 }}
{%- endmacro %}

{# An event that starts in the last week of December opens the next season. #}
{% macro season_of(day) -%}
    cast(year({{ day }} + 6) as integer)
{%- endmacro %}

{#
    Joins each player to their last row of a history that was known strictly before the match,
    or before the same moment `days_ago` days earlier.
#}
{% macro state_before(alias, history, days_ago=0, spine='sides', player='player_id') -%}
    asof left join {{ history }} as {{ alias }}
        on
            {{ spine }}.{{ player }} = {{ alias }}.player_id
            and {{ spine }}.played_order{% if days_ago %} - {{ days(days_ago) }}{% endif %} > {{ alias }}.known_order
{%- endmacro %}

{# How much a running total grew between the states `earlier` and `latest`. #}
{% macro growth(total, earlier) -%}
    (coalesce(latest.{{ total }}, 0) - coalesce({{ earlier }}.{{ total }}, 0))
{%- endmacro %}
