select
    run_id,
    tour,
    tournament,
    event_id,
    forecast_date,
    surface,
    best_of,
    position,
    coalesce(sources.player_id, forecasts.player_id) as player_id,
    player_name,
    round,
    places,
    probability,
    has_reached,
    model,
    trained_through,
    snapshot_id,
    simulations,
    seed,
    run_id = max(run_id) over (partition by tour, tournament, forecast_date) as is_latest
from {{ source('store', 'draw_forecasts') }} as forecasts
left join {{ ref('analytics_player_sources') }} as sources on forecasts.player_id = sources.source_player_id
