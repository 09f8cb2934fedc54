{% set sides = ['winner', 'loser'] %}

select
    results.match_id,
    results.known_order,
    results.tour,
    results.season,
    cast(results.match_date - date '1800-01-01' as integer) as day_number,
    cast(coalesce(list_position(['hard', 'clay', 'grass'], results.surface), 0) - 1 as tinyint) as surface_number,
    results.is_indoor,
    cast(case
        when results.series < 100 then 0
        when results.series = 100 or results.is_qualifying then 1
        else 2
    end as tinyint) as tier,
    results.best_of = 5 as is_best_of_five,
    results.status in ('retired', 'defaulted') as is_cut_short,
    cast(
        if(winners.country = results.host_country, 1, 0) - if(losers.country = results.host_country, 1, 0) as tinyint
    ) as home_lead,
    {% for side in sides %}
        {{ side }}s.player_number as {{ side }}_number,
        cast((results.match_date - {{ side }}_biography.birth_date) / 365.25 as float) as {{ side }}_age,
        cast(ln(results.{{ side }}_rank) as float) as {{ side }}_log_rank,
        cast(results.{{ side }}_games as float) as {{ side }}_games,
        cast(results.{{ side }}_serve_points as float) as {{ side }}_serve_points,
        cast(results.{{ side }}_serve_points_won as float) as {{ side }}_serve_points_won,
    {% endfor %}
    results.price_log_odds,
    coverage.itf_missed_days,
    coverage.upper_missed_days,
    -- A match that was cut short, or has no usable score, counts as a typical win.
    coalesce(
        if(results.status = 'completed', results.winner_games / (results.winner_games + results.loser_games), null),
        0.65
    ) as winner_game_share
from {{ ref('results') }} as results
left join {{ ref('coverage_history') }} as coverage
    on results.tour = coverage.tour and results.known_order = coverage.known_order
{% for side in sides %}
    inner join {{ ref('players') }} as {{ side }}s on results.{{ side }}_id = {{ side }}s.player_id
    left join {{ ref('biography_history') }} as {{ side }}_biography
        on
            results.{{ side }}_id = {{ side }}_biography.player_id
            and {{ side }}_biography.is_first
            and results.known_order >= {{ side }}_biography.known_order
{% endfor %}
