{{ config(materialized='table') }}

with spellings as (
    select event_id, unnest([tournament, venue]) as name from {{ ref('source_events') }}
    union
    select event_id, tournament from {{ ref('events') }}
),

surfaces as (
    select event_id, arg_min(surface, (played_order, surface)) as surface
    from {{ ref('matches') }}
    group by event_id
)

select distinct
    events.*,
    surfaces.surface,
    {{ fold('spellings.name') }} as folded_name,
    {{ venue_key('spellings.name') }} as name_key
from spellings
inner join {{ ref('events') }} as events on spellings.event_id = events.event_id
inner join surfaces on spellings.event_id = surfaces.event_id
where spellings.name is not null
