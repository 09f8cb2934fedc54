with recursive rounds as (
    select
        event_id,
        round,
        {{ round_order('round') }} as round_order,
        min(real_date) as first_real_date,
        max(real_date) as last_real_date
    from {{ ref('merged_matches') }}
    group by event_id, round
),

{#
    Qualifying goes on the eve and the final on the sixth day, so that one week's final always comes
    before the next week's qualifying. A Slam's qualifying is played the week before it.
#}
estimates as (
    select
        rounds.event_id,
        rounds.round,
        rounds.round_order,
        rounds.last_real_date,
        events.level,
        events.start_date,
        events.level = 'slam'
        or (events.level = 'masters' and bool_or(rounds.round = 'R128') over (partition by rounds.event_id))
            as is_fortnight,
        least(
            events.start_date + cast(case
                when {{ is_qualifying('rounds.round') }}
                    then
                        case when events.tournament ilike '%qual%' then 1 when events.level = 'slam' then -7 else -1 end
                when
                    is_fortnight
                    then least(greatest(2 * (rounds.round_order - {{ round_order("'R128'") }}) + 1, 0), 12)
                else least(greatest(rounds.round_order - {{ round_order("'R64'") }}, 0), 5)
            end as integer),
            min(rounds.first_real_date) over (
                partition by rounds.event_id
                order by rounds.round_order
                range between 1 following and unbounded following
            )
        ) as estimated_date
    from rounds
    inner join {{ ref('events') }} as events on rounds.event_id = events.event_id
),

placed as materialized (
    select
        matches.match_id,
        matches.event_id,
        matches.winner_id,
        matches.loser_id,
        matches.round,
        matches.is_date_trusted,
        matches.real_date,
        estimates.round_order,
        estimates.level,
        estimates.start_date,
        estimates.last_real_date,
        coalesce(matches.real_date, estimates.estimated_date) as match_date
    from {{ ref('merged_matches') }} as matches
    inner join estimates on matches.event_id = estimates.event_id and matches.round = estimates.round
),

entries as not materialized (
    select *, unnest([winner_id, loser_id]) as player_id from placed
),

-- Estimates alone never go backwards, so only events with a real day can.
steps as materialized (
    select
        earlier.match_id,
        earlier.match_date,
        later.match_id as later_match_id,
        later.match_date as later_date
    from entries as earlier
    inner join entries as later
        on
            earlier.event_id = later.event_id
            and earlier.player_id = later.player_id
            and earlier.round_order < later.round_order
    where
        not later.is_date_trusted
        and earlier.event_id in (select event_id from rounds where first_real_date is not null)
        and later.event_id in (select event_id from rounds where first_real_date is not null)
),

pushes as (
    select later_match_id as match_id, match_date from steps
    where match_date > later_date
    union
    select steps.later_match_id, pushes.match_date
    from pushes
    inner join steps on pushes.match_id = steps.match_id and pushes.match_date > steps.later_date
),

-- With two events in one week and a day missing, nobody knows which came first: neither may feed the other.
double_bookings as (
    select
        player_id,
        start_date,
        {{ is_qualifying('round') }} as is_qualifying,
        max(match_date) as last_date
    from entries
    where level <> 'team'
    group by all
    having min(event_id) <> max(event_id) and bool_or(real_date is null)
),

held_back as (
    select
        entries.match_id,
        max(double_bookings.last_date) as held_until_date
    from entries
    inner join double_bookings
        on
            entries.player_id = double_bookings.player_id
            and entries.start_date = double_bookings.start_date
            and {{ is_qualifying('entries.round') }} = double_bookings.is_qualifying
    group by entries.match_id
),

-- A Slam's qualifying is put at the start of its week, but may have come after a loss elsewhere in that week.
late_qualifying as (
    select distinct qualifying.match_id
    from entries as qualifying
    inner join entries as elsewhere
        on
            qualifying.player_id = elsewhere.player_id
            and qualifying.event_id <> elsewhere.event_id
            and elsewhere.match_date between qualifying.match_date and qualifying.start_date - 2
    where qualifying.level = 'slam' and {{ is_qualifying('qualifying.round') }} and qualifying.real_date is null
),

dated as (
    select
        placed.* replace (coalesce(latest_pushes.match_date, placed.match_date) as match_date),
        placed.real_date is null or latest_pushes.match_id is not null as is_date_estimated,
        held_back.held_until_date
    from placed
    left join held_back on placed.match_id = held_back.match_id
    left join (select match_id, max(match_date) as match_date from pushes group by all) as latest_pushes
        on placed.match_id = latest_pushes.match_id
)

select
    match_id,
    match_date,
    is_date_estimated,
    {{ clock('match_date', 'round_order') }} as played_order,
    case
        when held_until_date is not null
            then {{ clock(
                'greatest(match_date, held_until_date, start_date + if(' ~ is_qualifying('round') ~ ', -1, 5))',
                'if(' ~ is_qualifying('round') ~ ', 6, 99)'
            ) }}
        when match_id in (select late_qualifying.match_id from late_qualifying) then {{ clock('start_date - 2', 99) }}
        -- A group match without a day may have been the last of its group.
        when round = 'RR' and real_date is null then {{ clock('greatest(match_date, last_real_date)', 'round_order') }}
        else played_order
    end as known_order
from dated
