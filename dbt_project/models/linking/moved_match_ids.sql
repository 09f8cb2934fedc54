with current_ids as (
    select
        match_rows.candidate_match_id as old_match_id,
        if(repeats.is_same_pair, repeats.kept_match_id, match_rows.match_id) as match_id
    from {{ ref('match_rows') }} as match_rows
    left join {{ ref('possible_repeats') }} as repeats on match_rows.match_id = repeats.match_id
)

select old_match_id, min(match_id) as match_id
from current_ids
where
    old_match_id <> match_id
    and old_match_id in (select issued.match_id from {{ source('store', 'issued_match_ids') }} as issued)
group by old_match_id
