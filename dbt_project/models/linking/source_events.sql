with events as (
    select
        source,
        tour,
        source_event_id,
        {{ short_hash("concat_ws('|', source, tour, source_event_id)") }} as own_event_id,
        min(tournament) as tournament,
        min(venue) as venue,
        min(level) as level,
        bool_or(is_500) as is_500,
        bool_or(is_indoor) as is_indoor
    from {{ ref('source_rounds') }}
    group by source, tour, source_event_id
),

-- An event is the one that most of its linked matches lead to, so that its other matches follow them.
overlaps_found as (
    select
        later.source,
        later.tour,
        later.source_event_id,
        events.own_event_id as event_id
    from {{ ref('match_links') }} as links
    inner join {{ ref('source_matches') }} as later on links.row_id = later.row_id
    inner join {{ ref('source_matches') }} as anchors on links.anchor_row_id = anchors.row_id
    inner join events
        on
            anchors.source = events.source
            and anchors.tour = events.tour
            and anchors.source_event_id = events.source_event_id
    group by later.source, later.tour, later.source_event_id, events.own_event_id
    qualify row_number() over (
        partition by later.source, later.tour, later.source_event_id
        order by min(anchors.source_rank) asc, count(*) desc, events.own_event_id asc
    ) = 1
)

select
    events.* exclude (own_event_id),
    coalesce(overlaps_found.event_id, events.own_event_id) as event_id
from events
left join overlaps_found using (source, tour, source_event_id)
