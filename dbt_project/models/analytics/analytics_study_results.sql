select
    run_id,
    study,
    position,
    table_name,
    title,
    row_name,
    measure,
    paper,
    ours,
    ours - paper as difference,
    ours_low,
    ours_high,
    trains_on_future,
    run_id = max(run_id) over (partition by study) as is_latest
from {{ source('store', 'study_results') }}
