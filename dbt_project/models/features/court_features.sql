select
    spine.match_id,
    coalesce(courts.court_speed, 0) as court_speed
from {{ ref('match_spine') }} as spine
asof left join {{ ref('court_history') }} as courts
    on
        spine.tour = courts.tour
        and spine.venue_key = courts.venue_key
        and replace(spine.surface, 'carpet', 'hard') = courts.surface
        and spine.played_order > courts.known_order
