with tables as (
    select *, rowid as position from {{ source('store', 'feature_versions') }}
),

listed as (
    select feature_version, position, unnest(features, recursive := true) from tables
),

lineages as (
    select feature_version, unnest(lineages, recursive := true) from tables
),

codes as (
    select feature_version, unnest(models, recursive := true) from tables
),

uses as (
    select
        listed.feature,
        listed.version,
        list(runs.run_id order by runs.run_id) as run_ids,
        min(runs.started_at) as first_used_at,
        max(runs.started_at) as last_used_at
    from listed
    inner join {{ source('store', 'runs') }} as runs on listed.feature_version = runs.feature_version
    group by listed.feature, listed.version
),

-- Release 0.1.0 stored no lineage, for which today's stands in.
versions as (
    select
        listed.*,
        coalesce(listed.version = catalogue.version, false) as is_current,
        coalesce(lineages.models, list_prepend(catalogue.model, catalogue.lineage)) as models
    from listed
    left join lineages on listed.feature_version = lineages.feature_version and listed.feature = lineages.feature
    left join {{ ref('feature_catalogue') }} as catalogue on listed.feature = catalogue.feature
    qualify row_number() over (partition by listed.feature, listed.version order by listed.position) = 1
),

sources as (
    select
        versions.feature,
        versions.version,
        min(codes.code) filter (codes.model = versions.models[1]) as sql,
        map_from_entries(
            list((codes.model, codes.code) order by codes.model) filter (codes.model <> versions.models[1])
        ) as upstream_sql
    from versions
    inner join codes on versions.feature_version = codes.feature_version
    where list_contains(versions.models, codes.model)
    group by versions.feature, versions.version
)

select
    versions.feature,
    versions.version,
    row_number() over (partition by versions.feature order by versions.position) as version_number,
    versions.is_current,
    versions.description,
    versions.models[1] as model,
    sources.sql,
    sources.upstream_sql,
    coalesce(uses.run_ids, []) as run_ids,
    uses.first_used_at,
    uses.last_used_at
from versions
left join sources on versions.feature = sources.feature and versions.version = sources.version
left join uses on versions.feature = uses.feature and versions.version = uses.version
