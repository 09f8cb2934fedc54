{% set circuits = {'itf': 'series < 100', 'upper': 'series >= 100'} %}

with steps as (
    select
        tour,
        known_order,
        {% for circuit, condition in circuits.items() %}
            sum(if({{ condition }}, 1, 0)) as {{ circuit }}_matches,
        {% endfor %}
        {{ season_day('known_order') }} as season_day
    from {{ ref('results') }}
    group by tour, known_order
),

counted as (
    select
        *,
    {% for circuit in circuits %}
        -- A club, or a file of one event a week, is never this busy, and has real breaks.
        tour <> 'other' and sum({{ circuit }}_matches) over fortnight >= 200
            as is_{{ circuit }}_busy{{ ',' if not loop.last }}
    {% endfor %}
    from steps
    window fortnight as (partition by tour order by known_order range between {{ days(14) }} preceding and current row)
),

latest as (
    select
        *,
    {% for circuit in circuits %}
        max(if({{ circuit }}_matches > 0, season_day, null)) over so_far as {{ circuit }}_last_day,
        if(
            max(if({{ circuit }}_matches > 0 and is_{{ circuit }}_busy, season_day, null)) over so_far
            = {{ circuit }}_last_day,
            {{ circuit }}_last_day,
            null
        ) as {{ circuit }}_busy_day{{ ',' if not loop.last }}
    {% endfor %}
    from counted
    window so_far as (partition by tour order by known_order rows between unbounded preceding and current row)
),

gaps as (
    select
        *,
    {% for circuit in circuits %}
        lag({{ circuit }}_busy_day) over (partition by tour order by known_order) as {{ circuit }}_gap_start,
        {{ gap_days(circuit ~ '_gap_start', circuit ~ '_last_day') }} as {{ circuit }}_gap{{ ',' if not loop.last }}
    {% endfor %}
    from latest
)

select
    tour,
    known_order,
{% for circuit in circuits %}
    cast({{ circuit }}_busy_day as integer) as {{ circuit }}_busy_day,
    cast(sum({{ circuit }}_gap) over so_far as integer) as {{ circuit }}_missed_days{{ ',' if not loop.last }}
{% endfor %}
from gaps
window so_far as (partition by tour order by known_order rows between unbounded preceding and current row)
