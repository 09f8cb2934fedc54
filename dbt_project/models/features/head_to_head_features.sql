with spine as (
    select
        match_id,
        played_order,
        least(player1_id, player2_id) as first_id,
        greatest(player1_id, player2_id) as second_id,
        if(player1_id < player2_id, 1, -1) as direction
    from {{ ref('match_spine') }}
)

select
    spine.match_id,
    coalesce(rivalry.meetings, 0) as meetings,
    coalesce(spine.direction * rivalry.first_win_lead / (rivalry.meetings + 1), 0) as head_to_head_diff,
    coalesce(spine.direction * rivalry.first_game_lead / (rivalry.games + 40), 0) as head_to_head_games_diff,
    coalesce(spine.direction * rivalry.first_surprise_lead / 1000 / (rivalry.meetings + 6), 0)
        as head_to_head_surprise_diff
from spine
asof left join {{ ref('head_to_head_history') }} as rivalry
    on
        spine.first_id = rivalry.first_id
        and spine.second_id = rivalry.second_id
        and spine.played_order > rivalry.known_order
