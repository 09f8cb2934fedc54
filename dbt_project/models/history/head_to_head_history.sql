with steps as (
    select
        least(winner_id, loser_id) as first_id,
        greatest(winner_id, loser_id) as second_id,
        known_order,
        count(*) as meetings,
        sum(if(winner_id < loser_id, 1, -1)) as first_win_lead,
        coalesce(sum(if(winner_id < loser_id, 1, -1) * (winner_games - loser_games)), 0) as first_game_lead,
        coalesce(sum(winner_games + loser_games), 0) as games
    from {{ ref('results') }}
    group by first_id, second_id, known_order
)

select
    first_id,
    second_id,
    known_order,
    {% for name in ['meetings', 'first_win_lead', 'first_game_lead', 'games'] %}
        cast(sum({{ name }}) over rivalry as integer) as {{ name }}{% if not loop.last %},{% endif %}
    {% endfor %}
from steps
window rivalry as (
    partition by first_id, second_id order by known_order rows between unbounded preceding and current row
)
