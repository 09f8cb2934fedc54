-- Whoever plays a later round has won the ones before, by a typical score.
select
    wins.player_id,
    days.played_order as known_order,
    days.round_date as match_date,
    setting.tour,
    setting.event_id,
    setting.venue_key,
    setting.series,
    {{ is_qualifying('wins.round') }} as is_qualifying,
    replace(setting.surface, 'carpet', 'hard') as surface,
    cast(if(is_qualifying, 3, setting.best_of) as tinyint) as best_of,
    true as has_won,
    false as has_retired,
    if(is_qualifying or setting.best_of = 3, 13, 21) as games_won,
    if(is_qualifying or setting.best_of = 3, 9, 15) as games_lost
from {{ ref('draw_wins') }} as wins
inner join {{ ref('draw_days') }} as days on wins.round = days.round
cross join (
    select tour, event_id, venue_key, series, surface, best_of from {{ ref('fixture_spine') }} order by line limit 1
) as setting
