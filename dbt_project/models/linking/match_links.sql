with recursive matches as not materialized (
    select
        *,
        -- The sources grade the upper events differently.
        if(level in ('slam', 'finals', 'masters'), 'tour', level) as circuit
    from {{ ref('source_matches') }}
    where duplicate_of is null
),

name_links as (
    select * from {{ ref('name_links') }}
),

-- What the links so far have taught: this spelling or id is that player.
aliases as materialized (
    select distinct player_key, earlier_key
    from (
        select
            unnest([later.winner_key, later.loser_key]) as player_key,
            unnest([earlier.winner_key, earlier.loser_key]) as earlier_key
        from name_links
        inner join matches as later on name_links.row_id = later.row_id
        inner join matches as earlier on name_links.earlier_row_id = earlier.row_id
        where not name_links.is_reversed
    )
),

leftovers as materialized (
    select matches.*, winners.earlier_key as winner_alias, losers.earlier_key as loser_alias
    from matches
    anti join name_links on matches.row_id = name_links.row_id
    left join aliases as winners on matches.winner_key = winners.player_key
    left join aliases as losers on matches.loser_key = losers.player_key
    where coalesce(winners.earlier_key, losers.earlier_key) is not null and matches.round <> 'RR'
),

-- Nobody plays one round of a week's event twice, so one known player settles the match.
same_slot_links as (
    {% for side in ['winner', 'loser'] %}
        select later.row_id, earlier.row_id as earlier_row_id, earlier.source_rank, earlier.candidate_match_id
        from leftovers as later
        inner join matches as earlier
            on
                later.{{ side }}_alias = earlier.{{ side }}_key
                and later.round = earlier.round
                and later.circuit = earlier.circuit
        anti join name_links
            on earlier.row_id = name_links.earlier_row_id and later.source_rank = name_links.source_rank
        where
            not later.is_date_trusted
            and (
                abs(later.start_date - earlier.start_date) <= 3
                or (later.event_code = earlier.event_code and later.sets_text = earlier.sets_text)
            )
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

event_pairs as (
    select distinct later.source_event_id, earlier.source_event_id as earlier_event_id
    from name_links
    inner join matches as later on name_links.row_id = later.row_id
    inner join matches as earlier on name_links.earlier_row_id = earlier.row_id
),

-- A pair meets once in a round of an event, whatever else the two rows say.
same_event_links as (
    select later.row_id, earlier.row_id as earlier_row_id, earlier.source_rank, earlier.candidate_match_id
    from leftovers as later
    inner join matches as earlier
        on
            later.winner_alias = earlier.winner_key and later.loser_alias = earlier.loser_key
            and later.round = earlier.round
    inner join event_pairs
        on
            later.source_event_id = event_pairs.source_event_id
            and earlier.source_event_id = event_pairs.earlier_event_id
    where not later.is_date_trusted
),

-- Results filed under the wrong edition of an event. One identical result could be chance,
-- unless the event's code agrees; two are not.
misdated_links as (
    select later.row_id, earlier.row_id as earlier_row_id, earlier.source_rank, earlier.candidate_match_id
    from leftovers as later
    inner join matches as earlier
        on
            later.winner_alias = earlier.winner_key and later.loser_alias = earlier.loser_key
            and later.round = earlier.round and later.sets_text = earlier.sets_text
    where abs(later.start_date - earlier.start_date) < 340 and not later.is_date_trusted
    qualify
        later.event_code = earlier.event_code
        or count(*) over (partition by later.source_event_id, earlier.source_event_id) >= 2
),

parents as materialized (
    select
        row_id,
        arg_min(earlier_row_id, earlier_source_rank) as parent_row_id,
        arg_min(is_reversed, earlier_source_rank) as is_reversed
    from name_links
    group by row_id
    union all
    select row_id, arg_min(earlier_row_id, (source_rank, candidate_match_id)), false
    from (
        select * from same_slot_links
        union all
        select * from same_event_links
        union all
        select * from misdated_links
    )
    group by row_id
),

-- A row may reach the best source only through the ones between.
chains as (
    select
        row_id,
        parent_row_id as anchor_row_id,
        is_reversed,
        1 as hop_count
    from parents
    union all
    select
        chains.row_id,
        parents.parent_row_id as anchor_row_id,
        chains.is_reversed <> parents.is_reversed as is_reversed,
        chains.hop_count + 1 as hop_count
    from chains
    inner join parents on chains.anchor_row_id = parents.row_id
)

select
    row_id,
    arg_max(anchor_row_id, hop_count) as anchor_row_id,
    arg_max(is_reversed, hop_count) as is_reversed
from chains
group by row_id
