select {{ row_id('file_id', 'line') }} as row_id, reason from {{ source('raw', 'unreadable_lines') }}
union all
select
    source_rows.row_id,
    coalesce(
        source_rows.fault, 'the date is missing or unreadable (' || coalesce(source_rows.date_text, 'blank') || ')'
    )
        as reason
from {{ ref('source_rows') }} as source_rows
anti join {{ ref('source_matches') }} as matches on source_rows.row_id = matches.row_id
