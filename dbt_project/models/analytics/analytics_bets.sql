with current_bets as (
    select
        bets.* exclude (match_id, player_id),
        coalesce(moved_ids.match_id, bets.match_id) as match_id,
        coalesce(players.player_id, bets.player_id) as player_id
    from {{ source('store', 'bets') }} as bets
    left join {{ ref('moved_match_ids') }} as moved_ids on bets.match_id = moved_ids.old_match_id
    left join {{ ref('analytics_player_sources') }} as players on bets.player_id = players.source_player_id
)

select
    current_bets.run_id,
    current_bets.strategy_id,
    strategies.signal,
    strategies.side,
    strategies.bookmaker,
    strategies.quote,
    strategies.staking,
    strategies.split,
    strategies.is_trained_on_future,
    current_bets.match_id,
    matches.tour,
    matches.season,
    matches.match_date,
    matches.tournament,
    matches.status,
    current_bets.player_id,
    case current_bets.player_id
        when matches.player1_id then matches.player1_name
        when matches.player2_id then matches.player2_name
    end as player_name,
    current_bets.probability,
    current_bets.odds,
    current_bets.probability * current_bets.odds - 1 as edge,
    current_bets.bankroll,
    current_bets.stake,
    current_bets.outcome,
    current_bets.profit,
    current_bets.closing_line_value,
    strategies.is_outside
from current_bets
inner join {{ ref('analytics_strategies') }} as strategies
    on current_bets.run_id = strategies.run_id and current_bets.strategy_id = strategies.strategy_id
left join {{ ref('matches') }} as matches on current_bets.match_id = matches.match_id
