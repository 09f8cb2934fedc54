select fixtures.* replace (days.round as round, days.round_date as match_date, days.played_order as played_order)
from {{ ref('fixture_spine') }} as fixtures
inner join {{ ref('draw_rounds') }} as rounds on fixtures.line = rounds.line
inner join {{ ref('draw_days') }} as days on rounds.round = days.round
