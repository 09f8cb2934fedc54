select
    prices.match_id,
    prices.bookmaker,
    prices.quote,
    if(matches.player1_won, prices.winner_odds, prices.loser_odds) as player1_odds,
    if(matches.player1_won, prices.loser_odds, prices.winner_odds) as player2_odds
from {{ ref('price_checks') }} as prices
inner join {{ ref('matches') }} as matches on prices.match_id = matches.match_id
where prices.fault is null
qualify row_number() over (
    partition by prices.match_id, prices.bookmaker, prices.quote
    order by prices.source_rank, prices.winner_odds * prices.loser_odds, player1_odds
) = 1
