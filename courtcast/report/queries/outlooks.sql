-- For the 30 newest runs, each measure by its default model or, failing that, by one that was asked for.
with chosen as (
    select * from analytics.player_forecasts
    where is_latest
    qualify
        dense_rank() over (order by run_id desc) <= 30
        and dense_rank() over (
            partition by player_id, measure, through_season order by is_default desc, run_id desc, model asc
        ) = 1
)

select
    run_id,
    player_id,
    coalesce(player_name, player_id) as player_name,
    through_season,
    measure,
    model,
    season,
    forecast,
    low,
    high
from chosen
order by run_id desc, measure asc, season asc
