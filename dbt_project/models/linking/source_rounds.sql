-- Labels are read once for each round of an event, not once for each row.
with labelled as (
    select
        source,
        tour,
        source_event_id,
        coalesce(round_text, '') as round_text,
        count(distinct [least(winner_key, loser_key), greatest(winner_key, loser_key)])
        filter (source in ('tennis-data', 'valuebetennis', 'plain')) as match_count,
        avg(best_of) filter (best_of in (3, 5)) as mean_best_of,
        min(source_date) as first_date,
        max(source_date) as last_date,
        cast(quantile_disc(source_date, 0.5) as date) as middle_date,
        count(*) as row_count,
        min(date_meaning) as date_meaning,
        min(event_code) as event_code,
        min(tournament) as tournament,
        min(venue) as venue,
        min(level_text) as written_level,
        min(surface_text) as surface_text,
        bool_or(is_indoor) as is_indoor
    from {{ ref('source_rows') }}
    where fault is null
    group by all
),

parsed as (
    select
        *,
        {{ plain_label('written_level') }} as level_text,
        {{ parse_round('round_text') }} as named_round,
        {{ parse_round_number(plain_label('round_text')) }} as round_number,
        case
            when regexp_matches(tournament, '(?i)(laver|united|atp|hopman|world team) cup') then 'team'
            when
                upper(level_text) = 'C' and regexp_matches(source_event_id || tournament, '(?i)\bITF|WITF|-W-C\d')
                then 'itf'
            when regexp_matches(tournament, '(?i) 125k?$') then 'challenger'
            else coalesce({{ parse_level('level_text') }}, 'tour')
        end as round_level
    from labelled
),

events as (
    select
        source,
        tour,
        source_event_id,
        arg_max(round_level, (row_count, round_level)) as level,
        bool_or({{ parse_is_500('level_text') }}) as is_500,
        min(first_date) as first_date,
        max(last_date) as last_date,
        cast(quantile_disc(middle_date, 0.5) as date) as middle_date,
        -- Before the quarter-finals are in, the size of the first round tells the size of the draw.
        greatest(
            max(round_number),
            case
                when level = 'slam' or max(match_count) filter (round_number = 1) > 32 then 4
                when max(match_count) filter (round_number = 1) > 16 then 3
                when not bool_or(named_round is not distinct from 'QF') then 2
            end
        ) as numbered_rounds,
        count(*) as round_count,
        sum(row_count) as row_count
    from parsed
    group by source, tour, source_event_id
),

named as (
    select
        parsed.source,
        parsed.tour,
        parsed.source_event_id,
        parsed.round_text,
        parsed.event_code,
        parsed.tournament,
        parsed.venue,
        parsed.is_indoor,
        parsed.mean_best_of,
        parsed.first_date,
        parsed.middle_date as round_middle_date,
        events.middle_date as event_middle_date,
        events.level,
        events.is_500,
        {{ parse_surface('parsed.surface_text') }} as surface,
        coalesce(parsed.named_round, cast(parsed.round_number as varchar)) is not null as is_round_known,
        case
            when events.level = 'team' and coalesce(parsed.named_round, '') not in ('QF', 'SF', 'F') then 'RR'
            else coalesce(
                parsed.named_round, 'R' || (16 << (events.numbered_rounds - parsed.round_number)), 'RR'
            )
        end as round,
        case
            -- Some seasons give one date for a whole event.
            when
                parsed.date_meaning = 'day' and events.round_count >= 3 and events.row_count >= 15
                and events.last_date - events.first_date <= 1
                then 'event'
            when parsed.date_meaning = 'event_or_final'
                then if(isodow(parsed.middle_date) >= 6, 'final', 'event')
            else parsed.date_meaning
        end as date_meaning
    from parsed
    inner join events using (source, tour, source_event_id)
)

select
    * exclude (mean_best_of, first_date),
    {{ round_order('round') }} as round_order,
    -- From the event, never from the sets played.
    case
        when tour = 'wta' and source <> 'plain' then 3
        when tour = 'atp' and level = 'slam' and not {{ is_qualifying('round') }} and year(first_date) > 1977 then 5
        when mean_best_of >= 4 then 5
        else 3
    end as best_of
from named
