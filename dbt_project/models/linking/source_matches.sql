with rounds as (
    select
        *,
        -- The latest usual day of the rounds before: a final dated before its semi-finals would leak.
        max(round_middle_date) filter (is_evidence) over (
            by_round range between unbounded preceding and 1 preceding
        ) as earlier_rounds_date,
        -- One row is too little to overrule others.
        min(last_date) filter (is_evidence and row_count > 1) over (
            by_round range between 1 following and unbounded following
        ) as later_rounds_date
    from (
        select
            *,
            is_round_known and date_meaning = 'day' and abs(round_middle_date - event_middle_date) <= 14 as is_evidence
        from {{ ref('source_rounds') }}
    )
    window by_round as (partition by source, tour, source_event_id order by round_order)
),

dated as (
    select
        results.row_id,
        results.file_id,
        results.source,
        results.tour,
        results.source_event_id,
        results.winner_key,
        results.loser_key,
        results.winner_rank,
        results.loser_rank,
        results.has_player_ids,
        results.source_date,
        results.written_event_id,
        results.written_pairing,
        ends_with(results.winner_name, '.') as has_initials,
        rounds.event_code,
        rounds.round,
        rounds.is_qualifying,
        rounds.is_round_known,
        rounds.is_date_borrowed,
        rounds.level,
        rounds.is_fortnight,
        rounds.venue_key,
        rounds.date_meaning,
        scores.sets_text,
        case
            when rounds.date_meaning = 'own_day' then results.source_date
            when
                rounds.date_meaning = 'day'
                and (abs(results.source_date - rounds.event_middle_date) <= 21 or rounds.level = 'team')
                and (not rounds.is_round_known or rounds.level = 'team' or (
                    results.source_date >= coalesce(rounds.earlier_rounds_date - 3, results.source_date)
                    and results.source_date <= coalesce(rounds.later_rounds_date + 3, results.source_date)
                ))
                then results.source_date
        end as real_date,
        case rounds.date_meaning
            when 'event' then coalesce(results.source_date, rounds.event_middle_date)
            when 'final' then cast(date_trunc('week', coalesce(results.source_date, rounds.event_middle_date)) as date)
        end as stated_start_date
    from {{ ref('source_rows') }} as results
    inner join rounds {{ on_round('results') }}
    left join {{ ref('scores') }} as scores on results.score = scores.score
    where results.fault is null
),

first_days as (
    select
        source,
        tour,
        source_event_id,
        coalesce(min(real_date) filter (not is_qualifying), min(real_date) + 2) as first_date
    from dated
    where real_date is not null
    group by all
),

keyed as (
    select
        dated.* exclude (stated_start_date, source_date, written_event_id, written_pairing),
        coalesce(dated.stated_start_date, first_days.first_date) as start_date,
        dated.source_date is null or (dated.date_meaning = 'day' and dated.real_date is null) as is_date_dropped,
        -- What makes a match the same one after its score, its day or its winner is corrected.
        concat_ws(
            '|',
            if(
                dated.date_meaning = 'own_day',
                concat(dated.real_date, substr(dated.source_event_id, 11)),
                dated.written_event_id
            ),
            dated.written_pairing
        ) as match_key
    from dated
    left join first_days using (source, tour, source_event_id)
    where start_date is not null and (dated.real_date is not null or dated.date_meaning <> 'own_day')
),

-- In a group or a league, a pair can meet again: another winner, score or day in the same file is another match.
meetings as (
    select
        unnest(row_ids) as row_id,
        meeting
    from (
        select
            list(row_id) as row_ids,
            row_number() over (partition by match_key, file_id order by real_date, min(row_id)) as meeting
        from keyed
        where round = 'RR'
        group by match_key, file_id, winner_key, sets_text, real_date
    )
    where meeting > 1
),

identified as materialized (
    select
        keyed.* exclude (match_key),
        {{ short_hash('concat(keyed.match_key, meetings.meeting)') }} as candidate_match_id,
        -- A draw copied under a second event id repeats the week, the round, the players and the score.
        case
            when keyed.date_meaning <> 'own_day'
                then hash(
                    keyed.winner_key, keyed.loser_key, keyed.round, keyed.sets_text,
                    if(
                        keyed.round = 'RR',
                        coalesce(keyed.real_date, keyed.start_date),
                        {{ week_of('keyed.start_date') }}
                    )
                )
        end as result_hash
    from keyed
    left join meetings on keyed.row_id = meetings.row_id
),

-- A season's file beats an ongoing one. Then the newest wins, so that a corrected copy replaces an older one.
repeats as (
    select
        identified.row_id,
        first_value(identified.row_id) over (
            partition by identified.candidate_match_id
            order by
                {{ is_ongoing('files.label') }} asc, files.modified_at desc, files.sha256 asc, identified.row_id asc
        ) as kept_row_id
    from identified
    inner join {{ source('raw', 'files') }} as files on identified.file_id = files.file_id
    where identified.candidate_match_id in (
        select candidate_match_id from identified group by all having count(*) > 1
    )
),

originals as (
    select identified.* from identified
    left join repeats on identified.row_id = repeats.row_id
    where coalesce(repeats.kept_row_id, identified.row_id) = identified.row_id
),

same_results as (
    select
        originals.row_id,
        originals.source_event_id,
        originals.sets_text,
        first_value(originals.row_id) over by_event as kept_row_id,
        first_value(originals.source_event_id) over by_event as kept_event_id
    from originals
    inner join {{ source('raw', 'files') }} as files on originals.file_id = files.file_id
    where originals.result_hash in (select result_hash from originals group by all having count(*) > 1)
    window by_event as (
        partition by originals.result_hash
        order by
            {{ is_ongoing('files.label') }},
            originals.has_initials, originals.source_event_id, originals.candidate_match_id
    )
),

-- A result without a score is too little to go on, unless its neighbours in the draw were copied too.
copies as (
    select
        row_id,
        kept_row_id
    from same_results
    qualify count(sets_text) over (partition by source_event_id, kept_event_id) > 0
)

select
    identified.* exclude (result_hash, file_id, date_meaning, has_initials),
    identified.date_meaning = 'own_day' as is_date_trusted,
    {{ source_rank('identified.source') }} as source_rank,
    nullif(coalesce(copies.kept_row_id, repeats.kept_row_id), identified.row_id) as duplicate_of
from identified
left join repeats on identified.row_id = repeats.row_id
left join copies on coalesce(repeats.kept_row_id, identified.row_id) = copies.row_id
