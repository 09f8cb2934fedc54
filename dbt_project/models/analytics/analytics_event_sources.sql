{{ config(materialized='table') }}

select
    events.event_id,
    events.tour,
    events.tournament,
    events.start_date,
    events.level,
    spellings.source,
    spellings.source_event_id,
    spellings.tournament as source_name,
    spellings.level_text as source_level
from {{ ref('source_events') }} as spellings
inner join {{ ref('events') }} as events on spellings.event_id = events.event_id
