{{ config(materialized='refreshable_table', meta={'refreshed_by_date': 'valid_to'}) }}

with constants as (
    {{ constants_by_tour(ref('filter_constants'), ['forecast_scale', 'points_scale']) }}
),

days as (
    select
        *,
        {{ date_of('known_order') }} + 1 as valid_from,
        {{ date_of('lead(known_order) over (partition by player_id order by known_order)') }} as next_day
    from (select player_id, known_order from {{ ref('skill_history') }})
    -- A day's last state stands for the day.
    qualify next_day is null or next_day >= valid_from
)

select
    days.player_id,
    players.player_name,
    players.tour,
    days.valid_from,
    coalesce(days.next_day, date '9999-12-31') as valid_to,
    elos.elo,
    cast(constants.forecast_scale * (skills.lasting_skill + skills.form) as float) as skill,
    cast(constants.forecast_scale * sqrt(skills.hard_variance) as float) as skill_sd,
    {% for surface in ['hard', 'clay', 'grass'] %}
        cast(skill + constants.forecast_scale * skills.{{ surface }}_offset as float) as {{ surface }}_skill,
        {% for stroke in ['serve', 'return'] %}
            cast(
                if(
                    styles.player_id is null,
                    null,
                    {{ point_skill(stroke, surface ~ '_skill', 'styles.' ~ surface ~ '_style') }}
                ) as float
            ) as {{ surface }}_{{ stroke }},
        {% endfor %}
    {% endfor %}
    cast(constants.forecast_scale * skills.form as float) as form
from days
inner join {{ ref('players') }} as players on days.player_id = players.player_id
inner join constants on players.tour = constants.tour
inner join {{ ref('skill_history') }} as skills
    on days.player_id = skills.player_id and days.known_order = skills.known_order
inner join {{ ref('elo_history') }} as elos on days.player_id = elos.player_id and days.known_order = elos.known_order
asof left join {{ ref('style_history') }} as styles
    on days.player_id = styles.player_id and days.known_order >= styles.known_order
