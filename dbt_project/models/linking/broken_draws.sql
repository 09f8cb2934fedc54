{#
    Nobody plays on after losing in a knockout. One of the two rows has the wrong winner, player or round, and would
    show the other its result.
#}
with entries as not materialized (
    select
        match_id,
        event_id,
        {{ is_qualifying('round') }} as is_qualifying,
        -- The final follows the semi-finals.
        least({{ round_order('round') }}, {{ round_order_of('BR') }}) as round_order,
        unnest([winner_id, loser_id]) as player_id,
        unnest([loser_id, winner_id]) as opponent_id,
        unnest([true, false]) as has_won
    from {{ ref('merged_matches') }}
    anti join {{ ref('possible_repeats') }} using (match_id)
    -- A club's file can hold many draws under one name.
    where
        is_round_known and round not in ('ER', 'RR', 'BR') and level <> 'team' and not is_date_trusted
        and winner_id <> loser_id
),

broken_events as materialized (
    select event_id
    from entries
    group by event_id, is_qualifying, player_id
    having min(round_order) filter (not has_won) < max(round_order)
),

draws as materialized (
    select *, min(round_order) over (partition by event_id, is_qualifying) as first_order
    from entries
    semi join broken_events using (event_id)
),

conflicts as (
    select
        losses.match_id as lost_match_id,
        later.match_id as later_match_id,
        -- Past the rounds with byes, an opponent who came from nowhere shows that the later row is the odd one.
        later.round_order >= later.first_order + 2 and not exists (
            select 1 from draws as earlier
            where
                earlier.event_id = later.event_id and earlier.player_id = later.opponent_id
                and earlier.round_order = later.round_order - 1 and earlier.has_won
        ) as is_later_odd
    from draws as losses
    inner join draws as later using (event_id, is_qualifying, player_id)
    where not losses.has_won and later.round_order > losses.round_order
)

select distinct if(is_later_odd, later_match_id, lost_match_id) as match_id
from conflicts
