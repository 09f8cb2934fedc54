select
    checked_at,
    table_name,
    column_name,
    expectation,
    success,
    observed
from {{ source('store', 'gate_results') }}
