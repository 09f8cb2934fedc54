{% set window_days = 182 %}

with ranked as (
    select
        sides.match_id,
        sides.side,
        -- A rank that is over a year old has lapsed.
        sides.played_order - latest.known_order <= {{ days(365) }} as is_current,
        latest.rank,
        latest.points,
        latest.best_rank,
        latest.log_rank,
        earlier.log_rank as earlier_log_rank,
        least({{ whole_days('sides.played_order - latest.first_known_order') }}, {{ window_days }}) as days_covered,
        latest.log_rank_days + latest.log_rank * {{ whole_days('sides.played_order - latest.known_order') }}
        - coalesce(
            earlier.log_rank_days
            + earlier.log_rank * ({{ whole_days('sides.played_order - earlier.known_order') }} - {{ window_days }}),
            0
        ) as log_rank_days
    from {{ ref('match_sides') }} as sides
    {{ state_before('latest', ref('rank_history')) }}
    {{ state_before('earlier', ref('rank_history'), days_ago=window_days) }}
)

select
    match_id,
    side,
    if(is_current, rank, null) as rank,
    if(is_current, points, null) as points,
    ln(coalesce(if(is_current, rank, null), {{ var('unranked_rank') }})) as log_rank,
    ln(1 + coalesce(if(is_current, points, null), 0)) as log_points,
    ln(coalesce(best_rank, {{ var('unranked_rank') }})) as log_best_rank,
    coalesce(log_rank_days / nullif(days_covered, 0) - log_rank, 0) / 10000 as rank_momentum,
    coalesce(earlier_log_rank - log_rank, 0) / 10000 as rank_change
from ranked
