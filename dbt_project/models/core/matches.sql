{{ config(post_hook="{{ remember_ids('match_id') }}") }}

with sided as (
    select
        merged.* exclude (level),
        days.* exclude (match_id),
        events.tournament,
        events.level,
        if(events.is_calendar_season, year(days.match_date), {{ season_of('events.start_date') }}) as season,
        winners.player_name as winner_name,
        losers.player_name as loser_name,
        -- A hash that cannot see the result, of names, which unlike ids are the same in most sources.
        (
            md5_number(concat(winners.short_key, season, losers.short_key)),
            md5_number(concat(winners.player_id, season))
        ) < (
            md5_number(concat(losers.short_key, season, winners.short_key)),
            md5_number(concat(losers.player_id, season))
        ) as player1_won
    from {{ ref('kept_matches') }} as merged
    inner join {{ ref('match_days') }} as days on merged.match_id = days.match_id
    inner join {{ ref('events') }} as events on merged.event_id = events.event_id
    inner join {{ ref('players') }} as winners on merged.winner_id = winners.player_id
    inner join {{ ref('players') }} as losers on merged.loser_id = losers.player_id
)

select
    match_id,
    tour,
    cast(season as smallint) as season,
    match_date,
    is_date_estimated,
    played_order,
    known_order,
    event_id,
    tournament,
    level,
    {{ is_qualifying('round') }} as is_qualifying,
    surface,
    round,
    cast(best_of as tinyint) as best_of,
    has_ranks,
    {% for column in ['id', 'name', 'entry', 'rank', 'points', 'games'] %}
        if(player1_won, winner_{{ column }}, loser_{{ column }}) as player1_{{ column }},
        if(player1_won, loser_{{ column }}, winner_{{ column }}) as player2_{{ column }},
    {% endfor %}
    status,
    player1_won,
    score,
    case when minutes between 1.5 * (winner_games + loser_games) and 12 * (winner_games + loser_games) then minutes end
        as minutes
from sided
order by played_order, match_id
