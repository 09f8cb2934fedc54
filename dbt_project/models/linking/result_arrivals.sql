{{ config(post_hook="{{ remember_arrivals() }}") }}

-- Older matches need no time, since every forecast of them was made after their day.
with sightings as (
    select
        match_rows.candidate_match_id,
        match_rows.match_id,
        least(merged.winner_id, merged.loser_id) as first_id,
        greatest(merged.winner_id, merged.loser_id) as second_id,
        coalesce(merged.real_date, merged.start_date) as match_date,
        least(files.loaded_at, early_issues.arrived_by) as loaded_at
    from {{ ref('match_rows') }} as match_rows
    inner join {{ ref('merged_matches') }} as merged on match_rows.match_id = merged.match_id
    inner join {{ source('raw', 'files') }} as files on match_rows.row_id // 100000000 = files.file_id
    left join (
        select issued.match_id, issues.arrived_by
        from {{ source('store', 'early_issues') }} as issues
        inner join {{ source('store', 'issued_match_ids') }} as issued on issues.issue_number = issued.issue_number
    ) as early_issues on match_rows.match_id = early_issues.match_id
    where coalesce(merged.real_date, merged.start_date) > (
        select min(builds.built_at) - interval 60 day from {{ source('store', 'builds') }} as builds
    )
),

-- A result that was withdrawn, re-dated or set aside has been known all the same.
former_rows as (
    select * from {{ source('store', 'result_arrivals') }}
    where match_id not in (
        select sightings.candidate_match_id from sightings
        where sightings.match_id not in (select doubtful.match_id from {{ ref('doubtful_matches') }} as doubtful)
    )
)

select
    sightings.candidate_match_id,
    sightings.match_id,
    sightings.first_id,
    sightings.second_id,
    sightings.match_date,
    min(least(sightings.loaded_at, stored.arrived_at, former_rows.arrived_at)) as arrived_at
from sightings
left join {{ source('store', 'result_arrivals') }} as stored on sightings.candidate_match_id = stored.match_id
left join former_rows
    on
        sightings.first_id = former_rows.first_id and sightings.second_id = former_rows.second_id
        and abs(sightings.match_date - former_rows.match_date) <= 14
group by
    sightings.candidate_match_id, sightings.match_id, sightings.first_id, sightings.second_id, sightings.match_date
