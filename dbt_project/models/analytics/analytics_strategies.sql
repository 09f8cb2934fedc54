select
    strategies.*,
    runs.split,
    runs.split = 'leave-one-tournament-out' as is_trained_on_future,
    runs.is_simulated
from {{ source('store', 'strategies') }} as strategies
inner join {{ ref('analytics_runs') }} as runs on strategies.run_id = runs.run_id
