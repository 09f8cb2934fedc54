with best_rows as (
    select * from {{ ref('serve_checks') }}
    where is_possible and not is_exchanged and not is_reversed
    qualify row_number() over (partition by match_id order by source_rank, winner_serve_points, loser_serve_points) = 1
)

select
    match_id,
    {% for side in ['winner', 'loser'] %}
        {% for count in serve_counts().values() %}
            {{ 'nullif(' ~ side ~ '_service_games, 0)' if count == 'service_games' else side ~ '_' ~ count }}
                as {{ side }}_{{ count }},
        {% endfor %}
        {{ side }}_first_serves_won + {{ side }}_second_serves_won
            as {{ side }}_serve_points_won{% if not loop.last %},{% endif %}
    {% endfor %}
from best_rows
