-- No if(): a view that calls it fails in DuckDB 1.1.
select
    model,
    tour,
    count(*) as matches,
    avg(-ln(case when player1_won then p_player1 else 1 - p_player1 end)) as log_loss,
    avg(pow(p_player1 - cast(player1_won as integer), 2)) as brier,
    avg(case when p_player1 = 0.5 then 0.5 else cast((p_player1 > 0.5) = player1_won as integer) end) as accuracy
from {{ ref('analytics_latest_predictions') }}
where split = 'live' and status = 'completed'
group by model, tour
