select
    match_rows.candidate_match_id as old_match_id,
    match_rows.match_id
from {{ ref('match_rows') }} as match_rows
inner join {{ source('store', 'issued_match_ids') }} as issued on match_rows.candidate_match_id = issued.match_id
where match_rows.candidate_match_id <> match_rows.match_id
qualify row_number() over (partition by match_rows.candidate_match_id order by match_rows.match_id) = 1
