{#
    The clock that every feature runs on: 100 ticks a day, of which a round's order picks one.
    Tick 0 is the start of the day, before any match, and tick 99 its end.
#}
{% macro clock(day, tick) -%}
    cast(({{ day }} - date '1900-01-01') * {{ days(1) }} + {{ tick }} as integer)
{%- endmacro %}

{# The whole days in a span of the clock. Of a moment, that is the number of its day. #}
{% macro whole_days(ticks) -%}
    (({{ ticks }}) // {{ days(1) }})
{%- endmacro %}

{% macro date_of(moment) -%}
    (date '1900-01-01' + cast({{ whole_days(moment) }} as integer))
{%- endmacro %}

{% macro days(count) -%}
    {{ count * 100 }}
{%- endmacro %}

{#
    How many days after its event's start a round is usually played. Qualifying goes on the eve and the final on the
    sixth day, so that one week's final always comes before the next week's qualifying.
#}
{% macro usual_day(round_order, is_fortnight) -%}
    cast(case
        when {{ round_order }} <= {{ round_order_of('Q5') }} then -1
        when {{ is_fortnight }} then least(greatest(2 * ({{ round_order }} - {{ round_order_of('R128') }}) + 1, 0), 12)
        else least(greatest({{ round_order }} - {{ round_order_of('R64') }}, 0), 5)
    end as integer)
{%- endmacro %}

{# The Monday of an event's week. One that starts on a Sunday belongs to the week that follows. #}
{% macro week_of(day) -%}
    cast(date_trunc('week', {{ day }} + 1) as date)
{%- endmacro %}

{# An event that starts in the last week of December opens the next season. #}
{% macro season_of(day) -%}
    cast(year({{ day }} + 6) as integer)
{%- endmacro %}

{#
    Joins each player to their last row of a history that was known strictly before the match,
    or before the same moment `days_ago` days earlier. An outside table is read as of `earliest_order`.
#}
{% macro state_before(alias, history, days_ago=0, spine='sides', player='player_id') -%}
    {%- set moment = 'earliest_order' if history.schema == 'outside' else 'played_order' -%}
    asof left join {{ history }} as {{ alias }}
        on
            {{ spine }}.{{ player }} = {{ alias }}.player_id
            and {{ spine }}.{{ moment }}{% if days_ago %} - {{ days(days_ago) }}{% endif %} > {{ alias }}.known_order
{%- endmacro %}

{# How much a running total grew between the states `earlier` and `latest`. #}
{% macro growth(total, earlier) -%}
    (coalesce(latest.{{ total }}, 0) - coalesce({{ earlier }}.{{ total }}, 0))
{%- endmacro %}
