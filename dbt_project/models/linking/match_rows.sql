with members as materialized (
    select
        matches.row_id,
        matches.source,
        matches.source_rank,
        matches.candidate_match_id,
        matches.duplicate_of is not null as is_duplicate,
        coalesce(links.anchor_row_id, matches.duplicate_of, matches.row_id) as anchor_row_id,
        coalesce(links.is_reversed, false) as is_reversed
    from {{ ref('source_matches') }} as matches
    left join {{ ref('match_links') }} as links on coalesce(matches.duplicate_of, matches.row_id) = links.row_id
),

-- An id that was handed out before stays, even when a better source arrives.
kept_ids as (
    select
        members.anchor_row_id,
        arg_min(
            members.candidate_match_id,
            (issued.issue_number, members.row_id <> members.anchor_row_id, members.candidate_match_id)
        ) as match_id
    from members
    inner join {{ source('store', 'issued_match_ids') }} as issued on members.candidate_match_id = issued.match_id
    where members.anchor_row_id in (select anchor_row_id from members where row_id <> anchor_row_id)
    group by members.anchor_row_id
),

-- Valuebetennis can name a player who retired as the winner, so any other source overrules it.
overruled as (
    select links.anchor_row_id
    from members as links
    inner join members as anchors on links.anchor_row_id = anchors.row_id
    where anchors.source = 'valuebetennis' and links.source <> 'valuebetennis' and not links.is_duplicate
    group by links.anchor_row_id
    having arg_min(links.is_reversed, (links.source_rank, links.candidate_match_id))
)

select
    members.* replace (members.is_reversed <> (overruled.anchor_row_id is not null) as is_reversed),
    case
        when members.is_duplicate then 'duplicate'
        when members.row_id = members.anchor_row_id then 'new'
        else 'linked'
    end as role,
    coalesce(kept_ids.match_id, anchors.candidate_match_id) as match_id
from members
inner join members as anchors on members.anchor_row_id = anchors.row_id
left join kept_ids on members.anchor_row_id = kept_ids.anchor_row_id
left join overruled on members.anchor_row_id = overruled.anchor_row_id
