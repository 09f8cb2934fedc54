select
    forecasts.run_id,
    coalesce(sources.player_id, forecasts.player_id) as player_id,
    players.player_name,
    players.tour,
    forecasts.measure,
    forecasts.model,
    forecasts.is_default,
    forecasts.through_season,
    forecasts.season,
    forecasts.forecast,
    forecasts.low,
    forecasts.high,
    forecasts.run_id = max(forecasts.run_id) over (
        partition by
            coalesce(sources.player_id, forecasts.player_id),
            forecasts.measure, forecasts.model, forecasts.through_season
    ) as is_latest
from {{ source('store', 'player_forecasts') }} as forecasts
left join {{ ref('analytics_player_sources') }} as sources on forecasts.player_id = sources.source_player_id
left join {{ ref('players') }} as players on coalesce(sources.player_id, forecasts.player_id) = players.player_id
