-- The best prices come from different books, so they are no one's opinion of the match.
with fair as (
    select
        match_id,
        median(p_player1_power) filter (quote = 'opening') as at_opening,
        median(p_player1_power) filter (quote = 'closing') as at_closing,
        max(p_player1_power) filter (quote = 'closing' and bookmaker = 'pinnacle') as pinnacle_at_closing
    from {{ ref('analytics_odds') }}
    where bookmaker <> 'best'
    group by match_id
),

offered as (
    select match_id, bookmaker, quote, player1_odds, player2_odds from {{ ref('odds') }}
    union all
    select match_id, 'average', 'closing', player1_odds, player2_odds from {{ ref('market_prices') }}
    where
        player1_odds is not null and match_id in (
            select odds.match_id from {{ ref('odds') }} as odds
            where odds.quote = 'closing'
            group by odds.match_id
            having not bool_or(odds.bookmaker = 'average')
        )
)

select
    offered.* replace (
        round(cast(player1_odds as double), 5) as player1_odds, round(cast(player2_odds as double), 5) as player2_odds
    ),
    if(offered.quote = 'opening', fair.at_opening, fair.at_closing) as consensus_player1,
    coalesce(fair.pinnacle_at_closing, fair.at_closing) as closing_player1,
    coalesce(regexp_matches(matches.score, '^\s*(6-[0-4]|[0-4]-6|7-[56]|[56]-7)\b|\d-\d\S* +\d+-\d'), false)
        as has_finished_set
from offered
inner join {{ ref('matches') }} as matches on offered.match_id = matches.match_id
left join fair on offered.match_id = fair.match_id
