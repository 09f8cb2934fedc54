select
    match_id,
    bookmaker,
    quote,
    player1_odds,
    player2_odds,
    {{ proportional_probability('player1_odds', 'player2_odds') }} as p_player1,
    power_probability as p_player1_power,
    {{ shin_probability('player1_odds', 'player2_odds') }} as p_player1_shin
from ({{ with_power_probability(ref('odds'), 'player1_odds', 'player2_odds') }})
