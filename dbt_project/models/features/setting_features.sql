select
    match_id,
    tour = 'wta' as is_wta,
    series,
    {{ round_order('round') }} as round_order,
    best_of,
    surface = 'clay' as is_clay,
    surface = 'grass' as is_grass,
    coalesce(is_indoor, surface = 'carpet') as is_indoor,
    {% for side in ['player1', 'player2'] %}
        coalesce({{ side }}_entry in ('Q', 'LL'), false) as {{ side }}_is_qualifier,
        coalesce({{ side }}_entry = 'WC', false) as {{ side }}_is_wild_card{% if not loop.last %},{% endif %}
    {% endfor %}
from {{ ref('match_spine') }}
