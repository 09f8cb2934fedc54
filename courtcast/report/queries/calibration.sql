-- Over all surfaces, with Wilson's 95% interval.
with bins as (
    select
        model,
        split,
        tour,
        sum(matches) as size,
        sum(matches * mean_forecast) / size as forecast,
        sum(matches * win_rate) / size as rate
    from analytics.calibration
    group by model, split, tour, bin_start
),

widths as (
    select
        *,
        1.96 ^ 2 / size as pull,
        sqrt(pull * greatest(rate * (1 - rate), 0) + pull ^ 2 / 4) as half_width
    from bins
)

select
    model,
    split,
    tour,
    size as matches,
    forecast,
    rate,
    (rate + pull / 2 - half_width) / (1 + pull) as low,
    (rate + pull / 2 + half_width) / (1 + pull) as high,
    (model, split, tour) in (
        select board.model, board.split, board.tour from analytics.leaderboard as board where board.is_in_sample
    ) as is_in_sample
from widths
order by model, split, tour, forecast
