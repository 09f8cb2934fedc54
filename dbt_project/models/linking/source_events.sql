with recursive events as (
    select * from {{ ref('written_events') }}
),

-- An event is the one that most of its linked matches lead to, so that its other matches follow them.
overlaps_found as materialized (
    select
        later_events.own_event_id,
        anchor_events.own_event_id as event_id
    from (
        select
            later.source,
            later.tour,
            later.source_event_id,
            anchors.source as anchor_source,
            anchors.source_event_id as anchor_event_id,
            min(anchors.source_rank) as source_rank,
            count(*) as link_count,
            count(*) filter (not later.is_qualifying) as main_draw_count
        from {{ ref('match_links') }} as links
        inner join {{ ref('source_matches') }} as later on links.row_id = later.row_id
        inner join {{ ref('source_matches') }} as anchors on links.anchor_row_id = anchors.row_id
        group by later.source, later.tour, later.source_event_id, anchors.source, anchors.source_event_id
        -- A pair who also met at another edition makes a link that leads nowhere.
        qualify 10 * link_count >= max(link_count) over (partition by later.source, later.tour, anchor_event_id)
    ) as counts
    inner join events as later_events using (source, tour, source_event_id)
    inner join events as anchor_events
        on
            counts.anchor_source = anchor_events.source
            and counts.tour = anchor_events.tour
            and counts.anchor_event_id = anchor_events.source_event_id
    qualify row_number() over (
        partition by later_events.own_event_id
        order by counts.source_rank asc, counts.main_draw_count desc, counts.link_count desc, event_id asc
    ) = 1
),

-- Typed results carry on an event that another source has begun, though they share no match with it.
steps as materialized (
    select own_event_id, event_id from overlaps_found
    union all
    select typed_events.own_event_id, min(begun.own_event_id)
    from {{ ref('written_rows') }} as typed
    inner join events as typed_events using (source, tour, source_event_id)
    inner join events as begun on typed.edition_id = begun.own_event_id and begun.source <> 'plain'
    where typed_events.own_event_id not in (select overlaps_found.own_event_id from overlaps_found)
    group by typed_events.own_event_id
),

-- Each step leads to a better source, so every chain ends.
chains as (
    select own_event_id, event_id, 1 as hop_count from steps
    union all
    select chains.own_event_id, steps.event_id, chains.hop_count + 1
    from chains
    inner join steps on chains.event_id = steps.own_event_id
)

select
    events.*,
    coalesce(ends.event_id, events.own_event_id) as event_id
from events
left join (select own_event_id, arg_max(event_id, hop_count) as event_id from chains group by all) as ends
    on events.own_event_id = ends.own_event_id
