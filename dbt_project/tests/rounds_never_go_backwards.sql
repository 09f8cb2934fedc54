-- A later round dated before an earlier one would leak its result. Days that a file states for each match
-- are taken as they are.
with entries as (
    select
        matches.event_id,
        matches.match_id,
        days.played_order,
        unnest([matches.winner_id, matches.loser_id]) as player_id,
        {{ round_order('matches.round') }} as round_order
    from {{ ref('merged_matches') }} as matches
    inner join {{ ref('match_days') }} as days on matches.match_id = days.match_id
    where not matches.is_date_trusted
)

select * from entries
qualify played_order < lag(played_order) over (partition by event_id, player_id order by round_order, played_order)
