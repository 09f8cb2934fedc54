-- A card may list several bookmakers, of whom a bettor would take the best.
with best as (
    select run_id, match_id, max(odds1) as player1_odds, max(odds2) as player2_odds
    from {{ ref('analytics_card_prices') }}
    where odds1 is not null
    group by run_id, match_id
)

select
    best.*,
    best.player2_odds / (best.player1_odds + best.player2_odds) as consensus_player1,
    fair.closing_player1,
    {{ has_finished_set('matches.score') }} as has_finished_set
from best
inner join {{ ref('matches') }} as matches on best.match_id = matches.match_id
left join {{ ref('fair_prices') }} as fair on best.match_id = fair.match_id
