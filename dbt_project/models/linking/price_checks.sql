with offered as (
    select
        match_rows.match_id,
        match_rows.row_id,
        match_rows.source,
        match_rows.source_rank,
        match_rows.is_reversed,
        unnest(results.prices, recursive := true)
    from {{ ref('source_rows') }} as results
    inner join {{ ref('match_rows') }} as match_rows on results.row_id = match_rows.row_id
    where results.prices is not null and not match_rows.is_duplicate
),

parsed as (
    select
        *,
        -- Valuebetennis's prices go with its players, whoever it says won.
        is_reversed and source = 'valuebetennis' as is_turned,
        if(is_turned, {{ parse_number('loser_text') }}, {{ parse_number('winner_text') }}) as winner_odds,
        if(is_turned, {{ parse_number('winner_text') }}, {{ parse_number('loser_text') }}) as loser_odds,
        round(1 / winner_odds + 1 / loser_odds, 6) as overround,
        -- A pair stands or falls whole: the price that goes missing is nearly always the winner's.
        case
            when winner_odds is null or loser_odds is null then 'a price is missing or not a number'
            when least(winner_odds, loser_odds) <= 1 then 'a price is not above 1'
            when
                overround not between if(bookmaker = 'best', 0.9, 1) and if(source = 'plain', 1.35, 1.2)
                then 'the bookmaker''s margin is implausible'
            when is_reversed and not is_turned
                then 'the sources disagree on the winner, so the prices may be on the wrong sides'
        end as pair_fault,
        case when pair_fault is null then ln(loser_odds / winner_odds) end as log_odds
    from offered
    where coalesce(winner_text, loser_text) is not null
),

-- Books are compared with each other, never with the result.
consensus as (
    select
        match_id,
        quote,
        count(*) as pair_count,
        median(log_odds) as median_log_odds,
        min(log_odds) < -0.7 and max(log_odds) > 0.7 as has_opposite_favourites,
        {% for bookmaker in ['average', 'best'] %}
            {% for side in ['winner', 'loser'] %}
                max({{ side }}_odds) filter (bookmaker = '{{ bookmaker }}') as {{ bookmaker }}_{{ side }}_odds,
            {% endfor %}
        {% endfor %}
        best_winner_odds < average_winner_odds or best_loser_odds < average_loser_odds as is_best_below_average,
        best_winner_odds > 5 * average_winner_odds or best_loser_odds > 5 * average_loser_odds as is_best_absurd
    from parsed
    where pair_fault is null
    group by match_id, quote
)

select
    parsed.match_id,
    parsed.row_id,
    parsed.source_rank,
    parsed.bookmaker,
    parsed.quote,
    parsed.winner_odds,
    parsed.loser_odds,
    case
        when parsed.pair_fault is not null then parsed.pair_fault
        when
            consensus.pair_count >= 3 and parsed.log_odds * consensus.median_log_odds < 0
            and abs(parsed.log_odds - consensus.median_log_odds) > greatest(
                1, 2 * abs(parsed.log_odds + consensus.median_log_odds)
            )
            then 'the prices mirror those of the other bookmakers'
        when consensus.has_opposite_favourites and (consensus.pair_count = 2 or abs(consensus.median_log_odds) < 0.3)
            then 'the bookmakers name opposite favourites'
        when parsed.bookmaker in ('average', 'best') and consensus.is_best_below_average
            then 'the best price is below the average one'
        when parsed.bookmaker = 'best' and consensus.is_best_absurd then 'the best price is over five times the average'
    end || ' (' || coalesce(parsed.winner_text, 'blank') || ', ' || coalesce(parsed.loser_text, 'blank') || ')' as fault
from parsed
left join consensus on parsed.match_id = consensus.match_id and parsed.quote = consensus.quote
