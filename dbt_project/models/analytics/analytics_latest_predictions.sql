select * from {{ ref('analytics_predictions') }}
qualify row_number() over (partition by model, split, match_id order by run_id desc) = 1
