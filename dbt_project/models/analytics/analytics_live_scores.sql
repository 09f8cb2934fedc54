-- No if(): a view that calls it fails in DuckDB 1.1.
with losses as (
    select *, -ln(case when player1_won then p_player1 else 1 - p_player1 end) as loss
    from {{ ref('analytics_latest_predictions') }}
    where split = 'live' and status = 'completed'
),

paired as (
    select
        *,
        case
            when is_outside then loss - arg_max(loss, run_id) filter (not is_outside) over (partition by match_id)
        end as gap
    from losses
)

select
    model,
    tour,
    count(*) as matches,
    avg(loss) as log_loss,
    avg(pow(p_player1 - cast(player1_won as integer), 2)) as brier,
    avg(case when p_player1 = 0.5 then 0.5 else cast((p_player1 > 0.5) = player1_won as integer) end) as accuracy,
    bool_or(is_outside) as is_outside,
    avg(gap) as gap_to_ours,
    stddev_samp(gap) / sqrt(count(gap)) as gap_std_error
from paired
group by model, tour
