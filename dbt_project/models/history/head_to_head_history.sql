with meetings as (
    select
        least(results.winner_id, results.loser_id) as first_id,
        greatest(results.winner_id, results.loser_id) as second_id,
        results.known_order,
        if(results.winner_id < results.loser_id, 1, -1) as direction,
        results.winner_games,
        results.loser_games,
        {{ in_thousandths('winners.surprise') }} - {{ in_thousandths('losers.surprise') }} as doubled_surprise
    from {{ ref('results') }} as results
    {% for side in ['winner', 'loser'] %}
        left join {{ ref('skill_history') }} as {{ side }}s
            on results.{{ side }}_id = {{ side }}s.player_id and results.known_order = {{ side }}s.known_order
    {% endfor %}
),

steps as (
    select
        first_id,
        second_id,
        known_order,
        count(*) as meetings,
        sum(direction) as first_win_lead,
        coalesce(sum(direction * (winner_games - loser_games)), 0) as first_game_lead,
        coalesce(sum(winner_games + loser_games), 0) as games,
        sum(direction * doubled_surprise) as first_surprise_lead
    from meetings
    group by first_id, second_id, known_order
)

select
    first_id,
    second_id,
    known_order,
    {% for name in ['meetings', 'first_win_lead', 'first_game_lead', 'games', 'first_surprise_lead'] %}
        cast(sum({{ name }}) over rivalry as integer) as {{ name }}{% if not loop.last %},{% endif %}
    {% endfor %}
from steps
window rivalry as (
    partition by first_id, second_id order by known_order rows between unbounded preceding and current row
)
