{% for side, other in [(1, 2), (2, 1)] %}
    select
        match_id,
        cast({{ side }} as tinyint) as side,
        tour,
        match_date,
        played_order,
        earliest_order,
        event_id,
        venue_key,
        event_start_date,
        host_country,
        coalesce(is_indoor, surface = 'carpet') as is_indoor,
        case surface when 'carpet' then 'hard' else surface end as surface,
        player{{ side }}_id as player_id,
        player{{ other }}_id as opponent_id,
        player{{ side }}_entry as entry
    from {{ ref('match_spine') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
