{{ config(materialized='view') }}

select
    results.match_id,
    results.known_order,
    winners.player_number as winner_number,
    losers.player_number as loser_number,
    coalesce(list_position(['hard', 'clay', 'grass'], results.surface), 0) - 1 as surface_number,
    -- A match that was cut short, or has no usable score, counts as a typical win.
    coalesce(
        if(results.status = 'completed', results.winner_games / (results.winner_games + results.loser_games), null),
        0.65
    ) as winner_game_share
from {{ ref('results') }} as results
inner join {{ ref('players') }} as winners on results.winner_id = winners.player_id
inner join {{ ref('players') }} as losers on results.loser_id = losers.player_id
