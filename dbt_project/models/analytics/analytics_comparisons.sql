select
    run_id,
    tour,
    slice_by,
    slice,
    model,
    reference,
    matches,
    gap,
    gap_low,
    gap_high
from {{ source('store', 'comparisons') }}
