select
    snapshots.snapshot_id,
    snapshots.tour,
    snapshots.split,
    snapshots.fold,
    snapshots.cutoff,
    states.feature_version,
    states.taken_at,
    states.input_files,
    states.is_pruned
from {{ source('store', 'snapshots') }} as snapshots
inner join {{ source('store', 'feature_states') }} as states on snapshots.state_id = states.state_id
