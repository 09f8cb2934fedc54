{% set rates = {} %}

-- Rates are shrunk towards a typical value, so that a player with few matches is not extreme.
select
    sides.match_id,
    sides.side,
    ln(1 + coalesce(latest.matches, 0)) as log_career_matches,
    (coalesce(latest.recent_wins, 0) + 1) / (coalesce(latest.recent_matches, 0) + 2) as recent_win_rate,
    ({{ growth('wins', 'year_ago') }} + 2) / ({{ growth('matches', 'year_ago') }} + 4) as year_win_rate,
    ({{ growth('games_won', 'year_ago') }} + 20)
    / ({{ growth('games_won', 'year_ago') }} + {{ growth('games_lost', 'year_ago') }} + 40) as year_game_share,
    ln(({{ growth('series', 'year_ago') }} + 25) / ({{ growth('matches', 'year_ago') }} + 1)) as log_year_series,
    {{ growth('matches', 'week_ago') }} as matches_7_days,
    {{ growth('matches', 'month_ago') }} as matches_35_days,
    {{ growth('matches', 'year_ago') }} as matches_365_days,
    {{ growth('games_won', 'week_ago') }} + {{ growth('games_lost', 'week_ago') }} as games_7_days,
    {{ days_idle('latest') }} as rest_days,
    ln(1 + rest_days) as log_rest_days,
    ln(1 + {{ days_idle('week_ago') }}) as log_break_days,
    coalesce(latest.has_last_retired, false) as has_last_retired,
    coalesce(latest.last_surface <> sides.surface, false) as is_new_surface,
    if(latest.last_event_id = sides.event_id, latest.last_games, 0) as last_round_games,
    {% for name, part, whole, men, women in [
        ('serve_rate', 'serve_points_won', 'serve_points', 0.61, 0.55),
        ('return_rate', 'return_points_won', 'return_points', 0.37, 0.43),
        ('ace_rate', 'aces', 'serve_points', 0.06, 0.03),
        ('double_fault_rate', 'double_faults', 'serve_points', 0.04, 0.05),
    ] %}
        ({{ growth(part, 'year_ago') }} + 200 * cast(if(sides.tour = 'wta', {{ women }}, {{ men }}) as double))
        / ({{ growth(whole, 'year_ago') }} + 200) as {{ name }},
    {% endfor %}
    {% for surface in ['hard', 'clay', 'grass'] %}
        {% set wins = growth(surface ~ '_wins', 'years_ago') %}
        {% set matches = growth(surface ~ '_matches', 'years_ago') %}
        {% do rates.update({surface: wins ~ ' / nullif(' ~ matches ~ ', 0)'}) %}
    {% endfor %}
    coalesce(
        case sides.surface
            {% for surface, rate in rates.items() %}
                when '{{ surface }}' then {{ rate }}
            {% endfor %}
        end = greatest({{ rates.values() | join(', ') }}),
        false
    ) as is_on_best_surface,
    case sides.surface
        {% for surface in rates %}
            when '{{ surface }}'
                then (
                    {{ growth(surface ~ '_wins', 'years_ago') }} - {{ growth(surface ~ '_matches', 'years_ago') }}
                    * {{ growth('wins', 'years_ago') }} / greatest({{ growth('matches', 'years_ago') }}, 1)
                ) / ({{ growth(surface ~ '_matches', 'years_ago') }} + 10)
        {% endfor %}
        else 0
    end as surface_edge
from {{ ref('match_sides') }} as sides
-- Each join sorts all that the ones before have added, so those that add least come first.
{{ coverage_before(ref('coverage_history')) }}
{{ state_before('month_ago', ref('form_history'), days_ago=35) }}
{{ state_before('week_ago', ref('form_history'), days_ago=7) }}
{{ state_before('years_ago', ref('form_history'), days_ago=1096) }}
{{ state_before('year_ago', ref('form_history'), days_ago=365) }}
{{ state_before('latest', ref('form_history')) }}
