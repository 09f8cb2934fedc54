with given as not materialized (
    select given.*, files.date_order
    from {{ source('raw', 'outside_rows') }} as given
    inner join {{ source('raw', 'outside_files') }} as files using (table_name, label)
),

written as materialized (
    select distinct known_at, date_order, {{ unless_epoch('known_at') }} as text from given
),

parsed as materialized (
    select
        known_at,
        date_order,
        {{ parse_date('text', 'date_order') }} as day,
        {{ time_parts("text || ' UTC'") }} as parts,
        {{ time_parts('text') }} as written_parts
    from written
),

-- The linter takes the fields of `parts` for columns of a table.
-- noqa: disable=RF03
moments as (
    select
        known_at,
        date_order,
        coalesce({{ parse_start('day', 'parts') }}, day) as known_time,
        coalesce(written_parts.sign || written_parts.zone <> '', false) as has_zone
    from parsed
    where year(day) between 1800 and 2200
)

select
    given.* replace (
        coalesce({{ parse_tour('given.tour') }}, '') as tour,
        {% for kind in ['player', 'opponent', 'venue'] %}
            {{ parse_text('given.' ~ kind) }} as {{ kind }}{{ ',' if not loop.last }}
        {% endfor %}
    ),
    moments.known_time,
    -- At 21:00 UTC the next day's play begins in Auckland.
    cast(moments.known_time + to_hours(if(moments.has_zone, 3, 0)) as date) as known_date,
    -- Who a name means changes slowly, so it is looked up once a quarter.
    cast(date_trunc('quarter', known_date) + interval 3 month as date) - 1 as period
from given
left join moments on given.known_at = moments.known_at and given.date_order is not distinct from moments.date_order
