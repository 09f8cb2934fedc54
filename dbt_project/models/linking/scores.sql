with written as (
    select distinct score from {{ ref('source_rows') }} where score is not null
),

-- 63 64 is 6-3 6-4, and 1-0(7) is a match tie-break.
spelt_out as (
    select
        score,
        if(
            regexp_full_match(score, '(([67]\d|\d[67])(\(\d+\))?[ ,]*){2,5}') and not regexp_matches(score, '\d{3}'),
            regexp_replace(score, '(^|[ ,])(\d)(\d)', '\1\2-\3', 'g'),
            regexp_replace(score, ' 1-0 ?\(\d+\)$', ' [1-0]')
        ) as games_text
    from written
),

split as (
    select
        score,
        -- A spreadsheet turns 7-10 into 7-Oct, which is beyond repair.
        regexp_matches(score, '(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d{4}') as is_date,
        if(
            is_date,
            [],
            regexp_extract_all(
                regexp_replace(
                    regexp_replace(games_text, '\s*[\p{Pd}\x{2212}:/]\s*', '-', 'g'), '\(\d+(-\d+)?\)', '', 'g'
                ),
                '\[?\d{1,2}-\d{1,2}'
            )
        ) as set_texts,
        case
            when regexp_matches(score, '(?i)w[./ ]*o\b|walk') then 'walkover'
            when regexp_matches(score, '(?i)ret|\bre\b|rtd') then 'retired'
            when regexp_matches(score, '(?i)def|disq') then 'defaulted'
            when regexp_matches(score, '(?i)ab[dn]|aband|unk|unp|unfin|progress|[?>]') then 'unknown'
        end as marker
    from spelt_out
),

sets as (
    select
        score,
        len(set_texts) as set_count,
        generate_subscripts(set_texts, 1) as set_number,
        unnest(set_texts) as set_text
    from split
),

counted as (
    select
        *,
        cast(regexp_extract(set_text, '(\d+)-', 1) as integer) as won,
        cast(regexp_extract(set_text, '-(\d+)', 1) as integer) as lost,
        greatest(won, lost) as high,
        abs(won - lost) as lead_by,
        -- No set ends 10-6. A bare 10-8 could be either, and is read as games.
        starts_with(set_text, '[')
        or (set_number > 2 and set_number = set_count and high >= 10 and lead_by > 2) as is_match_tiebreak,
        is_match_tiebreak or (high >= 6 and (lead_by >= 2 or (high >= 7 and lead_by = 1))) as is_set_finished,
        is_match_tiebreak or (is_set_finished and lead_by = 1) as is_tiebreak,
        set_number = set_count and not is_set_finished as is_open,
        -- Had the set gone on to be won by the side written first. Early in a set, 6-3 is the usual score.
        if(won >= 5, lost, greatest(lost, 3)) as closing_lost,
        case when closing_lost <= 4 then 6 when closing_lost <= 6 then 7 else closing_lost + 2 end as closing_won
    from sets
),

totals as (
    select
        score,
        string_agg(won || '-' || lost, ' ' order by set_number) as sets_text,
        sum(if(is_match_tiebreak, cast(won > lost as integer), won)) as winner_games,
        sum(if(is_match_tiebreak, cast(won < lost as integer), lost)) as loser_games,
        count(*) filter (won > lost) as winner_sets,
        count(*) filter (won < lost) as loser_sets,
        max(high) as longest_set,
        count(*) filter (is_set_finished and won > lost) as finished_sets_won,
        count(*) filter (is_set_finished and won < lost) as finished_sets_lost,
        sum(closing_won - won) filter (is_open) as winner_games_to_come,
        sum(closing_lost - lost) filter (is_open) as loser_games_to_come,
        count(*) filter (is_tiebreak) as tiebreaks,
        sum(if(is_tiebreak, 0, won - lost)) as game_lead,
        bool_and(is_set_finished)
        -- Some events play every set to four games.
        or (count(*) >= 3 and bool_and(high = 4 and lead_by > 0)) as are_sets_finished
    from counted
    group by score
)

select
    split.score,
    -- Only a tie-break has points in brackets.
    if(
        split.is_date and split.marker is null,
        null,
        regexp_replace(split.score, '\b(7-5|5-7|6-[0-4]|[0-4]-6) ?\(\d+\)|\(\d*$', '\1', 'g')
    ) as clean_score,
    split.marker,
    totals.sets_text,
    {% for column in [
        'finished_sets_won', 'finished_sets_lost', 'winner_games_to_come', 'loser_games_to_come', 'tiebreaks',
        'game_lead',
    ] %}
        cast(totals.{{ column }} as integer) as {{ column }},
    {% endfor %}
    coalesce(totals.winner_sets > totals.loser_sets, false) as is_winner_ahead,
    coalesce(
        is_winner_ahead and totals.are_sets_finished and (totals.winner_sets >= 2 or totals.longest_set >= 8), false
    ) as is_finished,
    try_cast(totals.winner_games as smallint) as winner_games,
    try_cast(totals.loser_games as smallint) as loser_games
from split
left join totals on split.score = totals.score
