select
    strategies.*,
    runs.split,
    runs.split = 'leave-one-tournament-out' as is_trained_on_future,
    runs.is_simulated,
    exists(
        select 1 from {{ source('store', 'runs') }} as written
        where written.command = 'write-predictions' and list_contains(strategies.models, written.settings ->> 'model')
    ) as is_outside
from {{ source('store', 'strategies') }} as strategies
inner join {{ ref('analytics_runs') }} as runs on strategies.run_id = runs.run_id
