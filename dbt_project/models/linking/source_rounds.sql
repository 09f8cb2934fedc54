with stages as (
    select
        source,
        tour,
        source_event_id,
        is_qualifying,
        -- One date for all, or for nearly all, is the event's. A second date among five rounds is a slip.
        max(last_date) > min(first_date) and 2 * count(distinct middle_date) > count(*) as has_days,
        count(*) >= 3 and sum(row_count) >= 15 and max(last_date) - min(first_date) <= 1 as has_one_date,
        bool_or(named_round = 'Q2') as has_second_round,
        bool_or(named_round = 'QF') as has_quarter_finals,
        bool_or(named_round = 'R128' or round_number = 4) as has_seven_rounds,
        max(round_number) as last_numbered_round,
        -- The last numbered round has eight matches, the one before it sixteen, and so on.
        max(round_number + cast(ceil(log2(nullif(match_count, 0))) as integer) - 3) as numbered_rounds_by_size
    from {{ ref('written_rounds') }}
    group by all
),

named as (
    select
        rounds.source,
        rounds.tour,
        rounds.source_event_id,
        rounds.round_text,
        rounds.is_qualifying,
        rounds.mean_best_of,
        rounds.row_count,
        rounds.last_date,
        rounds.middle_date as round_middle_date,
        events.middle_date as event_middle_date,
        events.event_code,
        events.level,
        events.level = 'slam' or (events.level = 'masters' and stages.has_seven_rounds is true) as is_fortnight,
        events.venue_key,
        {{ parse_surface('rounds.surface_text') }} as surface,
        greatest(
            stages.last_numbered_round,
            least(stages.numbered_rounds_by_size, 4),
            case when events.level = 'slam' then 4 when stages.has_quarter_finals is not true then 2 end
        ) as numbered_rounds,
        rounds.named_round is not null or rounds.round_number is not null as is_round_known,
        case
            when events.level = 'team' and coalesce(rounds.named_round, '') not in ('QF', 'SF', 'F') then 'RR'
            when events.famous_name = 'WTA Elite Trophy' and rounds.named_round = 'R16' then 'RR'
            -- Valuebetennis calls the last round of qualifying the third, even of two.
            when
                rounds.source = 'valuebetennis' and rounds.named_round = 'Q3'
                and events.level <> 'slam' and not stages.has_second_round
                then 'Q2'
            else coalesce(rounds.named_round, 'R' || (16 << (numbered_rounds - rounds.round_number)), 'RR')
        end as round,
        case
            when rounds.date_meaning = 'own_day' then 'own_day'
            when rounds.date_meaning = 'day' then if(stages.has_one_date, 'event', 'day')
            when stages.has_days then 'day'
            when events.is_dated_by_final then 'final'
            else 'event'
        end as date_meaning,
        borrowed.source is not null and stages.has_days is not true as is_date_borrowed
    from {{ ref('written_rounds') }} as rounds
    inner join stages using (source, tour, source_event_id, is_qualifying)
    inner join {{ ref('written_events') }} as events using (source, tour, source_event_id)
    left join {{ ref('borrowed_dates') }} as borrowed using (source, tour, source_event_id)
)

select
    * exclude (mean_best_of, numbered_rounds),
    {{ round_order('round') }} as round_order,
    -- From the event, never from the sets played.
    case
        when tour = 'wta' and source <> 'plain' then 3
        when tour = 'atp' and level = 'slam' and not is_qualifying and year(event_middle_date) > 1977 then 5
        when mean_best_of >= 4 then 5
        else 3
    end as best_of
from named
