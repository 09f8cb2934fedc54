select
    match_id,
    {% for side, other in [('player1', 'player2'), ('player2', 'player1')] %}
        {{ side }}_odds,
        cast({{ other }}_odds as double) / ({{ side }}_odds + {{ other }}_odds) as {{ side }}_market_probability,
        {{ side }}_best_odds - {{ side }}_odds as {{ side }}_odds_spread{% if not loop.last %},{% endif %}
    {% endfor %}
from {{ ref('match_spine') }}
