with played as (
    select * from {{ ref('matches') }}
    where status <> 'walkover' and {{ is_top_level() }}
),

sides as (
    {% for side, other, is_first in [('winner', 'loser', 'player1_won'), ('loser', 'winner', 'not player1_won')] %}
        select
            played.tour,
            played.season,
            case when {{ is_first }} then played.player1_id else played.player2_id end as player_id,
            {{ side == 'winner' }} as has_won,
            statistics.{{ side }}_aces as aces,
            statistics.{{ side }}_double_faults as double_faults,
            statistics.{{ other }}_break_points_faced - statistics.{{ other }}_break_points_saved as breaks_made,
            statistics.{{ side }}_break_points_faced - statistics.{{ side }}_break_points_saved as breaks_suffered,
            -- Older WTA files count break points but not service games. The players serve in turn.
            (played.player1_games + played.player2_games) / 2 as half_of_games,
            coalesce(statistics.{{ side }}_service_games, half_of_games) as service_games,
            coalesce(statistics.{{ other }}_service_games, half_of_games) as return_games,
            aces + double_faults is not null as has_statistics,
            breaks_made + breaks_suffered + service_games + return_games is not null as has_breaks
        from played
        left join {{ ref('serve_statistics') }} as statistics on played.match_id = statistics.match_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

totals as (
    select
        player_id,
        tour,
        season,
        count(*) as matches,
        count(*) filter (has_won) as wins,
        count(*) filter (has_statistics) as matches_with_statistics,
        cast(sum(aces) filter (has_statistics) as integer) as aces,
        cast(sum(double_faults) filter (has_statistics) as integer) as double_faults,
        sum(breaks_made) filter (has_breaks) / nullif(sum(return_games) filter (has_breaks), 0) as return_games_won,
        sum(breaks_suffered) filter (has_breaks)
        / nullif(sum(service_games) filter (has_breaks), 0) as service_games_lost
    from sides
    group by player_id, tour, season
),

calendars as (
    select
        tour,
        season,
        -- A year after the previous season's end, less a fortnight, suits a league that stops before November.
        season < max(season) over (partition by tour) or max(match_date) >= least(
            make_date(season, 11, 15), lag(max(match_date)) over seasons + 365 - 14
        ) as is_finished,
        coalesce(count(*) < 2 / 3 * lag(count(*)) over seasons, false) as is_shortened
    from played
    group by tour, season
    window seasons as (partition by tour order by season)
)

select
    totals.player_id,
    players.player_name,
    totals.tour,
    totals.season,
    (make_date(totals.season, 7, 1) - players.birth_date) / 365.25 as age,
    calendars.is_finished,
    calendars.is_shortened,
    totals.matches,
    totals.wins,
    totals.wins / totals.matches as win_share,
    totals.matches_with_statistics,
    totals.aces,
    totals.double_faults,
    totals.aces / totals.matches_with_statistics as aces_per_match,
    totals.double_faults / totals.matches_with_statistics as double_faults_per_match,
    totals.return_games_won,
    totals.service_games_lost,
    totals.return_games_won / nullif(totals.service_games_lost, 0) as game_dominance
from totals
inner join calendars on totals.tour = calendars.tour and totals.season = calendars.season
inner join {{ ref('players') }} as players on totals.player_id = players.player_id
