with steps as (
    select
        results.player_id,
        results.venue_key,
        results.known_order,
        max(results.event_id) as event_id,
        count(*) as matches,
        coalesce(sum(results.games_won), 0) as games_won,
        coalesce(sum(results.games_lost), 0) as games_lost,
        sum({{ in_thousandths('skills.surprise') }}) as surprise
    from {{ ref('player_results') }} as results
    left join {{ ref('skill_history') }} as skills
        on results.player_id = skills.player_id and results.known_order = skills.known_order
    -- ITF events are two thirds of all matches, and their names seldom tell their place.
    where results.series >= 100
    group by results.player_id, results.venue_key, results.known_order
)

select
    player_id,
    venue_key,
    known_order,
    event_id as last_event_id,
    cast(sum(matches) over venue as integer) as matches,
    cast(sum(surprise) over venue as integer) as surprise,
    cast(sum(matches) over edition as integer) as event_matches,
    cast(sum(games_won) over edition as integer) as event_games_won,
    cast(sum(games_lost) over edition as integer) as event_games_lost
from steps
window
    venue as (partition by player_id, venue_key order by known_order rows between unbounded preceding and current row),
    edition as (partition by player_id, event_id order by known_order rows between unbounded preceding and current row)
