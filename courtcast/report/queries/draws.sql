-- The eight newest draws.
select
    run_id,
    tour,
    tournament,
    forecast_date,
    surface,
    model,
    event_id is not null as is_replay,
    player_name,
    list(round order by places desc) as rounds,
    list(round(probability, 5) order by places desc) as chances,
    list(has_reached order by places desc) as reached
from analytics.draw_forecasts
where is_latest
group by run_id, tour, tournament, forecast_date, surface, model, is_replay, position, player_name
qualify dense_rank() over (order by run_id desc) <= 8
order by run_id desc, chances[-1] desc, position
