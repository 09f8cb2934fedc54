with aged as (
    select
        spine.match_id,
        spine.host_country,
        {% for side in ['player1', 'player2'] %}
            (spine.match_date - {{ side }}.birth_date) / 365.25 as {{ side }}_years,
            coalesce({{ side }}.is_left_handed, false) as {{ side }}_is_left_handed,
            coalesce({{ side }}_nation.country = spine.host_country, false) as {{ side }}_is_home,
        {% endfor %}
        -- Both ages or neither: having the only known age would mark a player as the one who became good.
        player1_years between 12 and 60 and player2_years between 12 and 60 as has_ages
    from {{ ref('match_spine') }} as spine
    {% for side in ['player1', 'player2'] %}
        {{ state_before(side, ref('biography_history'), spine='spine', player=side ~ '_id') }}
        left join {{ ref('players') }} as {{ side }}_nation on spine.{{ side }}_id = {{ side }}_nation.player_id
    {% endfor %}
)

select
    match_id,
    {% for side in ['player1', 'player2'] %}
        if(has_ages, {{ side }}_years, null) as {{ side }}_age,
        abs({{ side }}_age - 30) as {{ side }}_age_30,
        if(has_ages, greatest({{ side }}_age_30 - 2, 0), null) as {{ side }}_age_int,
        {{ side }}_is_left_handed,
        {{ side }}_is_home,
    {% endfor %}
    cast(player1_is_home as integer) - cast(player2_is_home as integer) as home_advantage_diff
from aged
