-- Logarithms are summed as whole ten-thousandths: sums of floats would depend on the order of adding.
with steps as (
    select
        player_id,
        known_order,
        rank,
        points,
        cast(round(10000 * ln(coalesce(rank, {{ var('unranked_rank') }}))) as bigint) as log_rank,
        lag(log_rank) over career * {{ whole_days('known_order - lag(known_order) over career') }} as log_rank_days
    from {{ ref('rankings') }}
    window career as (partition by player_id order by known_order)
)

select
    player_id,
    known_order,
    rank,
    points,
    cast(log_rank as integer) as log_rank,
    cast(coalesce(sum(log_rank_days) over career, 0) as bigint) as log_rank_days,
    min(known_order) over career as first_known_order,
    min(rank) over career as best_rank
from steps
window career as (partition by player_id order by known_order rows between unbounded preceding and current row)
