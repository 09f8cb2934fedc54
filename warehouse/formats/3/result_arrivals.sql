-- When each recent result first reached the warehouse, under the id of each row that has described it.
create table store.result_arrivals (
    match_id varchar, first_id varchar, second_id varchar, match_date date, arrived_at timestamp
);

-- Format 2 kept no such times. This is the latest at which each of its batches of match ids can have arrived.
create table store.early_issues as
with first_builds as (
    select built_at, row_number() over (order by build_number desc) as from_last
    from (
        select * from store.builds
        qualify coalesce(files_hash <> lag(files_hash) over (order by build_number), true)
    )
),

issues as (
    select
        issued.issue_number,
        min(states.taken_at) as first_used_at,
        row_number() over (order by issued.issue_number desc) as from_last
    from store.issued_match_ids as issued
    left join store.feature_rows as feature_rows on issued.match_id = feature_rows.match_id
    left join store.feature_states as states on feature_rows.from_state = states.state_id
    group by issued.issue_number
)

-- Each batch took a change of the files, and came before the next batch.
select
    issues.issue_number,
    min(least(issues.first_used_at, first_builds.built_at)) over (order by issues.issue_number desc) as arrived_by
from issues
left join first_builds on issues.from_last = first_builds.from_last;
