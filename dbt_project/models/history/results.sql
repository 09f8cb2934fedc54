select
    matches.match_id,
    matches.known_order,
    matches.match_date,
    matches.tour,
    matches.season,
    matches.event_id,
    events.venue_key,
    events.series,
    events.host_country,
    coalesce(events.is_indoor, matches.surface = 'carpet') as is_indoor,
    matches.is_qualifying,
    case matches.surface when 'carpet' then 'hard' else matches.surface end as surface,
    matches.best_of,
    matches.status,
    {% for side, is_first in [('winner', 'matches.player1_won'), ('loser', 'not matches.player1_won')] %}
        if({{ is_first }}, matches.player1_id, matches.player2_id) as {{ side }}_id,
        if({{ is_first }}, matches.player1_games, matches.player2_games) as {{ side }}_games,
        if({{ is_first }}, matches.player1_rank, matches.player2_rank) as {{ side }}_rank,
        {% for count in ['serve_points', 'serve_points_won', 'aces', 'double_faults'] %}
            statistics.{{ side }}_{{ count }},
        {% endfor %}
    {% endfor %}
    matches.minutes,
    cast(if(matches.player1_won, 1, -1) * prices.price_log_odds as float) as price_log_odds
from {{ ref('matches') }} as matches
inner join {{ ref('events') }} as events on matches.event_id = events.event_id
left join {{ ref('serve_statistics') }} as statistics on matches.match_id = statistics.match_id
left join ({{ with_price_log_odds(ref('market_prices')) }}) as prices on matches.match_id = prices.match_id
where matches.status <> 'walkover'
