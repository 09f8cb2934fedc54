-- The seasons behind the outlooks.
select * from analytics.player_seasons
where
    player_id in (
        select player_id from analytics.player_forecasts
        where is_latest
        qualify dense_rank() over (order by run_id desc) <= 30
    )
order by player_id, season
