with results as not materialized (
    select
        row_id,
        -- A file can hold both tours, whose event ids overlap.
        hash(file_id, tour) as file_key,
        line,
        source_event_id,
        event_code,
        tournament,
        source_date,
        round_text
    from {{ ref('written_rows') }}
    where fault is null and source in ('sackmann', 'tml')
),

namings as materialized (
    select
        file_key,
        source_event_id,
        tournament,
        min(event_code) as event_code,
        min(source_date) as first_date,
        max(source_date) as last_date,
        count(*) > sum(count(*)) over (partition by file_key, source_event_id) / 2 as is_usual
    from results
    group by file_key, source_event_id, tournament
),

-- A row with one event's id, and the name and date of another.
strays as (
    select
        results.row_id,
        min(homes.source_event_id) as source_event_id,
        min(homes.event_code) as event_code
    from results
    inner join namings using (file_key, source_event_id, tournament)
    inner join namings as homes on results.file_key = homes.file_key and results.tournament = homes.tournament
    where
        not namings.is_usual and homes.is_usual
        and results.source_date between homes.first_date - 1 and homes.last_date + 1
    group by results.row_id
    having count(*) = 1
),

crowded_events as (
    select file_key, source_event_id
    from results
    where upper(round_text) = 'R16'
    group by all
    having count(*) > 8
),

-- A block is a run of an event's rows that no other event's row interrupts.
blocks as (
    select
        results.*,
        try_cast(regexp_extract(results.round_text, '(?i)^R(\d+)$', 1) as integer) as places,
        results.line - row_number() over (partition by file_key, source_event_id order by results.line) as block
    from results
    semi join crowded_events using (file_key, source_event_id)
),

draws as (
    select
        file_key,
        source_event_id,
        block,
        max(places) as first_places,
        bool_and(places is not null) and count(distinct places) > 1 as stops_early,
        count(*) filter (places = 16) as last_sixteen_count
    from blocks
    group by all
),

-- Some ITF qualifying is a second draw under the main one's id, with the main draw's names for its rounds.
qualifying as (
    select blocks.row_id, 'Q' || cast(log2(draws.first_places / blocks.places) + 1 as integer) as round
    from blocks
    inner join draws using (file_key, source_event_id, block)
    semi join (
        select * from draws where not stops_early and last_sixteen_count = 8
    ) using (file_key, source_event_id)
    where draws.stops_early and draws.first_places <= 128
)

select row_id, strays.source_event_id, strays.event_code, qualifying.round
from strays
full join qualifying using (row_id)
