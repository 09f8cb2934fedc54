select
    run_id,
    tour,
    check_name,
    subject,
    value,
    threshold,
    is_healthy
from {{ source('store', 'health_checks') }}
