with pairs as (
    select
        unnest([later.winner_key, later.loser_key]) as source_player_id,
        unnest(if(
            links.is_reversed, [anchors.loser_key, anchors.winner_key], [anchors.winner_key, anchors.loser_key]
        )) as anchor_player_id
    from {{ ref('match_links') }} as links
    inner join {{ ref('source_matches') }} as later on links.row_id = later.row_id
    inner join {{ ref('source_matches') }} as anchors on links.anchor_row_id = anchors.row_id
)

select
    source_player_id,
    anchor_player_id,
    count(*) as link_count,
    count(*) / sum(count(*)) over (partition by source_player_id) as link_share
from pairs
group by source_player_id, anchor_player_id
