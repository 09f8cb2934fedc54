select
    run_id,
    model,
    tour,
    trained_through,
    training_matches,
    feature_version,
    snapshot_id,
    features,
    is_promoted,
    verdict,
    is_promoted and run_id = max(run_id) filter (is_promoted) over (partition by model, tour) as is_serving
from {{ source('store', 'models') }}
