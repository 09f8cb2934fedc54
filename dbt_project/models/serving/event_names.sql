{{ config(materialized='table') }}

with spellings as (
    select event_id, unnest([tournament, venue]) as name from {{ ref('source_events') }}
    union
    select event_id, tournament from {{ ref('events') }}
),

formats as (
    select
        event_id,
        arg_min(nullif(surface, 'unknown'), (played_order, surface)) as surface,
        -- The first round's, since a final may be longer.
        arg_min(best_of, (played_order, best_of)) filter (not is_qualifying) as best_of,
        max(try_cast(substr(round, 2) as integer)) filter (not is_qualifying) as draw_size
    from {{ ref('matches') }}
    group by event_id
),

editions as (
    select
        events.*,
        coalesce(last_value(formats.surface ignore nulls) over so_far, 'unknown') as surface,
        last_value(formats.best_of ignore nulls) over so_far as best_of,
        last_value(formats.draw_size ignore nulls) over so_far as draw_size
    from {{ ref('events') }} as events
    inner join formats on events.event_id = formats.event_id
    window so_far as (
        partition by events.tour, events.level, events.tournament order by events.start_date, events.event_id
        rows between unbounded preceding and current row
    )
)

select distinct
    editions.*,
    {{ fold('spellings.name') }} as folded_name,
    {{ venue_key('spellings.name') }} as name_key
from spellings
inner join editions on spellings.event_id = editions.event_id
where spellings.name is not null
