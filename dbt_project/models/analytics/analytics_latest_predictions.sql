select * from {{ ref('analytics_predictions') }}
where not is_late
qualify row_number() over (partition by model, split, match_id order by run_id desc) = 1
