select {{ row_id('file_id', 'line') }} as row_id, reason, false as is_set_aside
from {{ source('raw', 'unreadable_lines') }}
union all
select
    source_rows.row_id,
    coalesce(
        source_rows.fault, 'the date is missing or unreadable (' || coalesce(source_rows.date_text, 'blank') || ')'
    ),
    false
from {{ ref('source_rows') }} as source_rows
anti join {{ ref('source_matches') }} as matches on source_rows.row_id = matches.row_id
union all
select match_rows.row_id, set_aside.reason, true
from {{ ref('doubtful_matches') }} as set_aside
inner join {{ ref('match_rows') }} as match_rows on set_aside.match_id = match_rows.match_id
