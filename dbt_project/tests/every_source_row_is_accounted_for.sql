-- Each row of a match file is in a match (as new, linked or a duplicate) or is rejected, and never both.
with outcomes as (
    select file from {{ ref('analytics_match_sources') }}
    union all
    select file from {{ ref('analytics_rejected_rows') }}
    where extent = 'row' and ends_with(layout, '_matches')
),

accounted as (
    select file, count(*) as row_count from outcomes
    group by file
),

-- Not through source(): dbt would then select this test with the linking models, before its other inputs exist.
loaded as (
    select label as file, sum(row_count) as row_count from raw.files
    where ends_with(layout, '_matches')
    group by label
)

select
    loaded.file,
    loaded.row_count as rows_loaded,
    accounted.row_count as rows_accounted_for
from loaded
left join accounted on loaded.file = accounted.file
where loaded.row_count <> coalesce(accounted.row_count, 0)
