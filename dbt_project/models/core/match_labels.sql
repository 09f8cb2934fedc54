{{ config(materialized='view') }}

select
    *,
    {{ date_of('known_order') }} as known_date,
    {{ clock(date_of('played_order'), 0) }} as day_start,
    {{ is_top_level() }} as is_top_level,
    status = 'completed' as is_completed
from {{ ref('matches') }}
