{#
    Birth dates and hands were filled in later, and mostly for players who became good. Each is therefore
    released only once the player has reached a rank at which it is known for nearly everyone.
#}
with milestones as (
    select
        player_id,
        known_order,
        best_rank <= {{ var('hand_known_from_rank') }} as is_hand_released
    from {{ ref('rank_history') }}
    where best_rank is not null
    qualify lag(is_hand_released) over (partition by player_id order by known_order) is distinct from is_hand_released
)

select
    milestones.player_id,
    milestones.known_order,
    row_number() over (partition by milestones.player_id order by milestones.known_order) = 1 as is_first,
    players.birth_date,
    coalesce(milestones.is_hand_released and players.hand = 'L', false) as is_left_handed
from milestones
inner join {{ ref('players') }} as players on milestones.player_id = players.player_id
