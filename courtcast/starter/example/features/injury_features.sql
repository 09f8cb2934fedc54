-- Each player's last injury that was reported before the match. `courtcast backtest --try-feature days_since_injury`
-- says whether it helps. Join on any later time, and the build fails.
select
    sides.match_id,
    sides.side,
    least(sides.match_date - injuries.known_date, 365) as days_since_injury
from {{ ref('match_sides') }} as sides
asof left join {{ ref('injuries') }} as injuries
    on sides.player_id = injuries.player_id and sides.earliest_order > injuries.known_order
