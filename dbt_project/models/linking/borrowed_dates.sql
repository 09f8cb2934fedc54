{#
    TennisMyLife gives all of a season's Challengers in one town the date of the first. The later ones give themselves
    away by players who were elsewhere in that week. Where just one has no such player, the date is its own.
#}
with entries as materialized (
    select distinct
        events.own_event_id,
        events.shares_its_date,
        {{ week_of('events.middle_date - if(events.is_dated_by_final, 1, 0)') }} as week,
        unnest([results.winner_key, results.loser_key]) as player_key
    from {{ ref('source_rows') }} as results
    inner join {{ ref('written_events') }} as events using (source, tour, source_event_id)
    where results.source = 'tml' and events.level <> 'team' and not regexp_matches(results.round_text, '(?i)^Q\d')
),

double_booked as (
    select sharing.own_event_id
    from entries as sharing
    inner join entries as elsewhere using (player_key, week)
    where sharing.shares_its_date and not elsewhere.shares_its_date
)

select source, tour, source_event_id
from (
    select *, own_event_id not in (select double_booked.own_event_id from double_booked) as fits_its_week
    from {{ ref('written_events') }}
    where shares_its_date
)
qualify not fits_its_week or count(*) filter (fits_its_week) over (partition by tour, venue_key, middle_date) > 1
