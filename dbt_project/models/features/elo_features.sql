select
    sides.match_id,
    sides.side,
    coalesce(ratings.elo, {{ var('elo')['start'] }}) as elo,
    -- A rating for one surface alone is too noisy, so it is averaged with the overall one.
    coalesce(
        (ratings.elo + case sides.surface
            when 'hard' then ratings.hard_elo when 'clay' then ratings.clay_elo when 'grass' then ratings.grass_elo
            else ratings.elo
        end) / 2,
        {{ var('elo')['start'] }}
    ) as surface_elo,
    coalesce(ratings.weighted_elo, {{ var('elo')['start'] }}) as weighted_elo
from {{ ref('match_sides') }} as sides
{{ state_before('ratings', ref('elo_history')) }}
