-- The three newest backtests, and the newest of each split.
select
    run_id,
    board.split,
    cast(runs.started_at as date) as run_date,
    trains_on_future,
    tour,
    try_cast(slice as integer) as season,
    model,
    matches,
    log_loss,
    brier,
    accuracy,
    calibration_slope,
    is_in_sample,
    gap_to_market as gap,
    gap_to_market_low as gap_low,
    gap_to_market_high as gap_high
from analytics.leaderboard as board
inner join analytics.runs as runs using (run_id)
where slice_by in ('all', 'season')
qualify is_latest or dense_rank() over (order by run_id desc) <= 3
order by trains_on_future asc, run_id desc, tour asc, season asc nulls first, log_loss asc, model asc
