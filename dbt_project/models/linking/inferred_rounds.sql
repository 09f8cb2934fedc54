{#
    A match with no round can be in any round that the rest of the draw leaves free for both players. It is played in
    the first of those, and known in the last.
#}
with unplaced as materialized (
    select match_id, event_id, winner_id, loser_id from {{ ref('merged_matches') }}
    where not is_round_known
),

placed as materialized (
    select event_id, winner_id, loser_id, round, {{ round_order('round') }} as round_order
    from {{ ref('merged_matches') }}
    where is_round_known and round not in ('RR', 'BR') and event_id in (select unplaced.event_id from unplaced)
),

draws as (
    select
        event_id,
        coalesce(min(round_order) filter (not {{ is_qualifying('round') }}), {{ round_order_of('R32') }})
            as first_order,
        max(round_order) filter ({{ is_qualifying('round') }}) as last_qualifying_order
    from placed
    group by event_id
),

candidates as (
    select unplaced.*, rounds.round, rounds.round_order
    from unplaced
    inner join draws on unplaced.event_id = draws.event_id
    cross join (
        select unnest({{ rounds_in_order() }}) as round, generate_subscripts({{ rounds_in_order() }}, 1) as round_order
    ) as rounds
    where
        rounds.round not in ('RR', 'BR')
        and (rounds.round_order >= draws.first_order or rounds.round_order <= draws.last_qualifying_order)
),

entries as (
    select event_id, round, round_order, unnest([winner_id, loser_id]) as player_id, unnest([true, false]) as has_won
    from placed
),

judged as (
    select
        candidates.match_id,
        candidates.round,
        candidates.round_order,
        bool_or(
            entries.round_order = candidates.round_order
            or (entries.player_id = candidates.loser_id and entries.round_order > candidates.round_order)
            or (not entries.has_won and entries.round_order < candidates.round_order)
        ) as is_ruled_out,
        count(entries.round) as neighbour_count
    from candidates
    left join entries
        on
            candidates.event_id = entries.event_id
            and entries.player_id in (candidates.winner_id, candidates.loser_id)
            and {{ is_qualifying('entries.round') }} = {{ is_qualifying('candidates.round') }}
    group by candidates.match_id, candidates.round, candidates.round_order
),

-- A match is not in the qualifying unless one of its players is.
free_rounds as (
    select * from judged
    where is_ruled_out is not true and (neighbour_count > 0 or not {{ is_qualifying('round') }})
)

select
    unplaced.match_id,
    coalesce(arg_min(free_rounds.round, free_rounds.round_order), 'RR') as first_round,
    coalesce(arg_max(free_rounds.round, free_rounds.round_order), 'F') as last_round
from unplaced
left join free_rounds on unplaced.match_id = free_rounds.match_id
group by unplaced.match_id
