select
    run_id,
    command,
    split,
    started_at,
    feature_version,
    settings,
    (select bool_or(files.is_simulated) from {{ source('raw', 'files') }} as files) as is_simulated
from {{ source('store', 'runs') }}
