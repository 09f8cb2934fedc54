with offered as (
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
    fair.closing_player1,
    {{ has_finished_set('matches.score') }} as has_finished_set
from offered
inner join {{ ref('matches') }} as matches on offered.match_id = matches.match_id
left join {{ ref('fair_prices') }} as fair on offered.match_id = fair.match_id
