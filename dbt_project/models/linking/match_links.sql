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

linked_rows as materialized (
    select
        name_links.is_reversed,
        later.tour,
        later.source_rank,
        later.source_event_id,
        later.is_qualifying,
        earlier.source_rank as earlier_source_rank,
        earlier.source_event_id as earlier_event_id,
        [later.winner_key, later.loser_key] as player_keys,
        [earlier.winner_key, earlier.loser_key] as earlier_keys
    from name_links
    inner join matches as later on name_links.row_id = later.row_id
    inner join matches as earlier on name_links.earlier_row_id = earlier.row_id
),

-- What the links so far have taught: this spelling or id is that player.
aliases as materialized (
    select distinct player_key, earlier_key
    from (
        select unnest(player_keys) as player_key, unnest(earlier_keys) as earlier_key
        from linked_rows
        where not is_reversed
    )
),

leftovers as materialized (
    select matches.*, winners.earlier_key as winner_alias, losers.earlier_key as loser_alias
    from matches
    anti join name_links on matches.row_id = name_links.row_id
    left join aliases as winners on matches.winner_key = winners.player_key
    left join aliases as losers on matches.loser_key = losers.player_key
    where coalesce(winners.earlier_key, losers.earlier_key) is not null and not matches.is_date_trusted
),

-- Results filed under the wrong edition of an event. One identical result could be chance,
-- unless the event's code agrees; two are not.
misdated_links as materialized (
    select
        later.row_id,
        later.tour,
        later.source_rank,
        later.source_event_id,
        later.is_qualifying,
        earlier.row_id as earlier_row_id,
        earlier.source_rank as earlier_source_rank,
        earlier.source_event_id as earlier_event_id,
        earlier.candidate_match_id
    from leftovers as later
    inner join matches as earlier
        on
            later.winner_alias = earlier.winner_key and later.loser_alias = earlier.loser_key
            and later.round = earlier.round and later.sets_text = earlier.sets_text
    where abs(later.start_date - earlier.start_date) < 340 and later.round <> 'RR'
    qualify
        later.event_code = earlier.event_code
        or count(distinct later.row_id) over (partition by later.source_event_id, earlier.source_event_id) >= 2
),

-- The draw of each earlier source that most of a draw's links lead to, unless another has a far better claim to it.
{% set draw_pair = 'tour, source_rank, source_event_id, is_qualifying, earlier_source_rank, earlier_event_id' %}
same_draws as materialized (
    select {{ draw_pair }}
    from (
        select {{ draw_pair }} from linked_rows
        union all
        select {{ draw_pair }} from misdated_links
    )
    group by {{ draw_pair }}
    qualify
        row_number() over (
            partition by tour, source_rank, source_event_id, is_qualifying, earlier_source_rank
            order by count(*) desc, earlier_event_id asc
        ) = 1
        and 5 * count(*) >= max(count(*)) over (partition by tour, source_rank, is_qualifying, earlier_event_id)
),

-- A pair meets once in a knockout draw, whatever else the two rows say.
same_draw_links as (
    select
        later.row_id,
        earlier.row_id as earlier_row_id,
        earlier.source_rank as earlier_source_rank,
        earlier.candidate_match_id,
        later.winner_alias <> earlier.winner_key as is_reversed
    from leftovers as later
    inner join same_draws using (tour, source_rank, source_event_id, is_qualifying)
    inner join matches as earlier
        on
            same_draws.earlier_event_id = earlier.source_event_id
            and least(later.winner_alias, later.loser_alias) = least(earlier.winner_key, earlier.loser_key)
            and greatest(later.winner_alias, later.loser_alias) = greatest(earlier.winner_key, earlier.loser_key)
    where
        later.is_qualifying = earlier.is_qualifying and later.level <> 'team'
        and later.winner_alias is not null and later.loser_alias is not null
        and (later.round = earlier.round or 'RR' not in (later.round, earlier.round))
),

-- Nobody plays one round of a week's event twice, so one known player settles the match.
same_slot_links as (
    {% for side in ['winner', 'loser'] %}
        select
            later.row_id,
            earlier.row_id as earlier_row_id,
            earlier.source_rank as earlier_source_rank,
            earlier.candidate_match_id
        from leftovers as later
        inner join matches as earlier
            on
                later.{{ side }}_alias = earlier.{{ side }}_key
                and later.circuit = earlier.circuit
                and later.round = earlier.round
        left join same_draws
            on
                later.tour = same_draws.tour
                and later.source_rank = same_draws.source_rank
                and later.is_qualifying = same_draws.is_qualifying
                and earlier.source_event_id = same_draws.earlier_event_id
        anti join name_links
            on earlier.row_id = name_links.earlier_row_id and later.source_rank = name_links.source_rank
        where
            later.round <> 'RR'
            and (
                coalesce(
                    same_draws.source_event_id = later.source_event_id,
                    abs(later.start_date - earlier.start_date) <= 3 and not earlier.is_date_borrowed
                )
                or (later.event_code = earlier.event_code and later.sets_text = earlier.sets_text)
            )
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

parents as materialized (
    select
        row_id,
        arg_min(earlier_row_id, earlier_source_rank) as parent_row_id,
        arg_min(is_reversed, earlier_source_rank) as is_reversed
    from name_links
    group by row_id
    union all
    select
        row_id,
        arg_min(earlier_row_id, (earlier_source_rank, known_players, candidate_match_id)),
        arg_min(is_reversed, (earlier_source_rank, known_players, candidate_match_id))
    from (
        select *, 'both' as known_players from same_draw_links
        union all
        select row_id, earlier_row_id, earlier_source_rank, candidate_match_id, false, 'both' from misdated_links
        union all
        select *, false, 'one' from same_slot_links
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
