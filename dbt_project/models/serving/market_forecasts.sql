select
    match_id,
    cast(player2_odds as double) / (player1_odds + player2_odds) as market,
    cast(player2_pinnacle_odds as double) / (player1_pinnacle_odds + player2_pinnacle_odds) as pinnacle
from {{ ref('market_prices') }}
