{{ config(materialized='view') }}

select
    merged.* replace (
        coalesce(inferred.first_round, merged.round) as round,
        coalesce(inferred.first_round = inferred.last_round, true) as is_round_known
    ),
    coalesce(inferred.last_round, merged.round) as last_possible_round
from {{ ref('merged_matches') }} as merged
anti join {{ ref('doubtful_matches') }} as set_aside on merged.match_id = set_aside.match_id
left join {{ ref('inferred_rounds') }} as inferred on merged.match_id = inferred.match_id
