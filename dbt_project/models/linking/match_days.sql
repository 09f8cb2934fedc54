with recursive rounds as (
    select
        event_id,
        round,
        {{ round_order('round') }} as round_order,
        min(real_date) filter (is_round_known) as first_real_date,
        max(real_date) filter (is_round_known) as last_real_date,
        count(real_date) > 0 as has_real_date
    from {{ ref('kept_matches') }}
    group by event_id, round
),

estimates as (
    select
        rounds.event_id,
        rounds.round,
        rounds.round_order,
        rounds.last_real_date,
        events.level,
        events.start_date,
        events.is_date_borrowed,
        events.level = 'slam'
        or (events.level = 'masters' and bool_or(rounds.round = 'R128') over whole_event) as is_fortnight,
        min(rounds.first_real_date) over (by_round range between 1 following and unbounded following) as next_real_date,
        max(rounds.last_real_date) over (by_round range between unbounded preceding and 1 preceding) as prior_real_date,
        max(rounds.last_real_date) over whole_event as event_last_real_date,
        least(
            case
                when {{ is_qualifying('rounds.round') }} and events.tournament ilike '%qual%' then events.start_date + 1
                -- A Slam's qualifying is played from the Monday before it.
                when {{ is_qualifying('rounds.round') }} and events.level = 'slam'
                    then {{ week_of('events.start_date') }} - if(rounds.round = 'Q1', 7, if(rounds.round = 'Q2', 5, 4))
                else events.start_date + {{ usual_day('rounds.round_order', 'is_fortnight') }}
            end,
            rounds.first_real_date,
            next_real_date
        ) as estimated_date
    from rounds
    inner join {{ ref('events') }} as events on rounds.event_id = events.event_id
    window
        whole_event as (partition by rounds.event_id),
        by_round as (partition by rounds.event_id order by rounds.round_order)
),

placed as materialized (
    select
        matches.match_id,
        matches.event_id,
        matches.winner_id,
        matches.loser_id,
        matches.round,
        matches.is_round_known,
        matches.is_date_trusted,
        matches.real_date,
        estimates.round_order,
        {{ round_order('matches.last_possible_round') }} as last_round_order,
        estimates.level,
        estimates.start_date,
        estimates.is_date_borrowed,
        coalesce(matches.real_date, estimates.estimated_date) as match_date,
        -- A match with no day is put early in the time that it could have been played, and is known only late in it.
        case
            when matches.real_date is not null then null
            when estimates.is_date_borrowed then make_date({{ season_of('estimates.start_date') }}, 12, 20)
            when not matches.is_round_known
                then greatest(
                    estimates.start_date + 1 + {{ usual_day('last_round_order', 'estimates.is_fortnight') }},
                    estimates.event_last_real_date
                )
            when estimates.last_real_date is null and matches.is_date_dropped
                then least(estimates.prior_real_date + 2, estimates.next_real_date)
            else estimates.last_real_date
        end as last_possible_date
    from {{ ref('kept_matches') }} as matches
    inner join estimates on matches.event_id = estimates.event_id and matches.round = estimates.round
),

entries as not materialized (
    select *, {{ week_of('start_date') }} as week, unnest([winner_id, loser_id]) as player_id from placed
    where not is_date_borrowed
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
        not later.is_date_trusted and earlier.is_round_known
        and earlier.event_id in (select event_id from rounds where has_real_date)
        and later.event_id in (select event_id from rounds where has_real_date)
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
        week,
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
            and entries.week = double_bookings.week
            and {{ is_qualifying('entries.round') }} = double_bookings.is_qualifying
    group by entries.match_id
),

-- A Slam's qualifying is put early in its week, but may have come after a loss elsewhere in that week.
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
),

-- On a day with matches at two events, the rounds do not tell which came first.
shared_days as (
    select unnest(match_ids) as match_id
    from (
        select list(match_id) as match_ids
        from (select match_id, event_id, real_date, unnest([winner_id, loser_id]) as player_id from placed)
        where real_date is not null
        group by player_id, real_date
        having min(event_id) <> max(event_id)
    )
)

select
    match_id,
    match_date,
    is_date_estimated,
    {{ clock('match_date', 'round_order') }} as played_order,
    greatest(
        {{ clock('greatest(match_date, last_possible_date)', 'last_round_order') }},
        case
            when held_until_date is not null
                then {{ clock(
                    'greatest(match_date, held_until_date, start_date + if(' ~ is_qualifying('round') ~ ', -1, 5))',
                    'if(' ~ is_qualifying('round') ~ ', 6, 99)'
                ) }}
            when match_id in (select late_qualifying.match_id from late_qualifying)
                then {{ clock('start_date - 2', 99) }}
            when match_id in (select shared_days.match_id from shared_days) then {{ clock('match_date', 99) }}
        end
    ) as known_order
from dated
