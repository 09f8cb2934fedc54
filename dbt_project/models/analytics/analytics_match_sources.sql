{{ config(materialized='table') }}

select
    match_rows.match_id,
    match_rows.source,
    files.label as file,
    cast(match_rows.row_id % 100000000 as integer) as line,
    match_rows.role
from {{ ref('match_rows') }} as match_rows
inner join {{ source('raw', 'files') }} as files on match_rows.row_id // 100000000 = files.file_id
where match_rows.match_id in (select matches.match_id from {{ ref('matches') }} as matches)
