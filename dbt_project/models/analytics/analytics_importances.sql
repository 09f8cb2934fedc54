select
    run_id,
    model,
    tour,
    season,
    matches,
    is_in_sample,
    feature,
    importance,
    std_error,
    run_id = max(run_id) over (partition by model, tour, season) as is_latest
from {{ source('store', 'importances') }}
