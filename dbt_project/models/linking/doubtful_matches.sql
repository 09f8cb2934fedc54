select
    match_id,
    kept_match_id,
    if(
        is_same_pair,
        'it may be a second row for a match that these players already have',
        'it may be a second row for a match that one of its players already has'
    ) as reason
from {{ ref('possible_repeats') }}
union all
select match_id, null, 'a player plays on after losing' from {{ ref('broken_draws') }}
union all
select match_id, null, 'both players turn out to be the same person' from {{ ref('merged_matches') }}
where winner_id = loser_id
