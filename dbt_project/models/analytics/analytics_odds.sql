select
    match_id,
    bookmaker,
    quote,
    player1_odds,
    player2_odds,
    player2_odds / (player1_odds + player2_odds) as p_player1
from {{ ref('odds') }}
