-- Each match counts from the favourite's side, so that the arbitrary order of the players does not matter.
with favourites as (
    select
        model,
        split,
        tour,
        surface,
        is_outside,
        greatest(p_player1, 1 - p_player1) as p_favourite,
        player1_won = (p_player1 >= 0.5) as favourite_won
    from {{ ref('analytics_latest_predictions') }}
    where status = 'completed'
)

select
    model,
    split,
    tour,
    surface,
    least(floor(p_favourite * 20), 19) / 20 as bin_start,
    count(*) as matches,
    avg(p_favourite) as mean_forecast,
    avg(cast(favourite_won as integer)) as win_rate,
    bool_or(is_outside) as is_outside
from favourites
group by model, split, tour, surface, bin_start
