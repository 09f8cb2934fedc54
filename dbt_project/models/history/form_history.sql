{% set amounts = {
    'matches': '1',
    'wins': 'cast(has_won as integer)',
    'games_won': 'games_won',
    'games_lost': 'games_lost',
    'series': 'if(is_qualifying, least(series, 100), least(series, 500))',
    'serve_points': 'serve_points',
    'serve_points_won': 'serve_points_won',
    'return_points': 'return_points',
    'return_points_won': 'return_points_won',
    'aces': 'aces',
    'double_faults': 'double_faults',
} %}
{% for surface in ['hard', 'clay', 'grass'] %}
    {% do amounts.update({
        surface ~ '_matches': "cast(surface = '" ~ surface ~ "' as integer)",
        surface ~ '_wins': "cast(surface = '" ~ surface ~ "' and has_won as integer)",
    }) %}
{% endfor %}

-- Matches known at the same moment become one step, so that their order cannot matter.
with steps as (
    select
        results.player_id,
        results.known_order,
        cast(max(series) < 100 as tinyint) as is_itf,
        if(max(series) < 100, max(coverage.itf_missed_days), max(coverage.upper_missed_days)) as missed_days,
        max(match_date) as match_date,
        max(event_id) as event_id,
        max(surface) as surface,
        bool_or(has_retired) as has_retired,
        bool_or(is_qualifying) as is_qualifying,
        {% for name, amount in amounts.items() %}
            cast(coalesce(sum({{ amount }}), 0) as integer) as {{ name }}{% if not loop.last %},{% endif %}
        {% endfor %}
    from {{ ref('player_results') }} as results
    left join {{ ref('coverage_history') }} as coverage
        on results.tour = coverage.tour and results.known_order = coverage.known_order
    group by results.player_id, results.known_order
)

select
    player_id,
    known_order,
    -- A result can become known after later ones.
    max(match_date) over career as last_match_date,
    is_itf,
    missed_days,
    event_id as last_event_id,
    surface as last_surface,
    has_retired as has_last_retired,
    games_won + games_lost as last_games,
    {% for name in amounts %}
        cast(sum({{ name }}) over career as integer) as {{ name }},
    {% endfor %}
    cast(sum(wins) over last_ten as integer) as recent_wins,
    cast(sum(matches) over last_ten as integer) as recent_matches
from steps
window
    career as (partition by player_id order by known_order rows between unbounded preceding and current row),
    last_ten as (partition by player_id order by known_order rows between 9 preceding and current row)
