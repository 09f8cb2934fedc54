{{ config(materialized='view') }}

{% for side, other in [('winner', 'loser'), ('loser', 'winner')] %}
    select
        match_id,
        known_order,
        match_date,
        tour,
        event_id,
        venue_key,
        series,
        is_qualifying,
        surface,
        best_of,
        {{ side }}_id as player_id,
        {{ other }}_id as opponent_id,
        {{ side == 'winner' }} as has_won,
        {{ side == 'loser' }} and status = 'retired' as has_retired,
        {{ side }}_games as games_won,
        {{ other }}_games as games_lost,
        {{ side }}_serve_points as serve_points,
        {{ side }}_serve_points_won as serve_points_won,
        {{ other }}_serve_points as return_points,
        {{ other }}_serve_points - {{ other }}_serve_points_won as return_points_won,
        {{ side }}_aces as aces,
        {{ side }}_double_faults as double_faults,
        minutes
    from {{ ref('results') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
