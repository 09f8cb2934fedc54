select
    sides.match_id,
    sides.side,
    ln(1 + coalesce(venue.matches, 0)) as log_venue_matches,
    coalesce(venue.surprise / 1000 / (venue.matches + 10), 0) as venue_surprise,
    if(venue.last_event_id = sides.event_id, venue.event_matches, 0) as event_matches,
    if(venue.last_event_id = sides.event_id, venue.event_games_won + venue.event_games_lost, 0) as event_games,
    if(venue.last_event_id = sides.event_id, venue.event_games_won - venue.event_games_lost, 0) as event_margin,
    coalesce(venue.last_event_id <> sides.event_id, true) as is_first_match
from {{ ref('match_sides') }} as sides
asof left join {{ ref('venue_history') }} as venue
    on
        sides.player_id = venue.player_id
        and sides.venue_key = venue.venue_key
        and sides.played_order > venue.known_order
