with priced as (
    select * from {{ ref('match_spine') }}
    where coalesce(player1_odds, player1_pinnacle_odds) is not null
),

sharpest as (
    {{ with_price_log_odds('priced') }}
),

averaged as (
    {{ with_power_probability('sharpest', 'player1_odds', 'player2_odds') }}
)

select
    match_id,
    {% for side, other in [('player1', 'player2'), ('player2', 'player1')] %}
        {{ side }}_odds,
        {{ proportional_probability(side ~ '_odds', other ~ '_odds') }} as {{ side }}_market_probability,
        {{ shin_probability(side ~ '_odds', other ~ '_odds') }} as {{ side }}_shin_probability,
        {{ side }}_best_odds - {{ side }}_odds as {{ side }}_odds_spread,
    {% endfor %}
    power_probability as player1_power_probability,
    1 - power_probability as player2_power_probability,
    price_log_odds as price_log_odds_diff,
    ln(power_probability / (1 - power_probability)) - price_log_odds as average_price_gap_diff,
    ln(cast(player2_best_odds as double) / player1_best_odds) - price_log_odds as best_price_gap_diff
from averaged
