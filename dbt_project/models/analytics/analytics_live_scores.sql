select
    model,
    tour,
    count(*) as matches,
    avg(-ln(if(player1_won, p_player1, 1 - p_player1))) as log_loss,
    avg(pow(p_player1 - cast(player1_won as integer), 2)) as brier,
    avg(if(p_player1 = 0.5, 0.5, cast((p_player1 > 0.5) = player1_won as integer))) as accuracy
from {{ ref('analytics_latest_predictions') }}
where split = 'live' and status = 'completed'
group by model, tour
