with parsed as (
    select
        *,
        {{ parse_date('given.date', 'given.date_order') }} as match_date,
        {{ parse_tour('given.tour') }} as stated_tour,
        {{ parse_level('given.level') }} as stated_level,
        {{ parse_surface('given.surface') }} as stated_surface,
        {{ parse_round('given.round') }} as named_round,
        {{ parse_round_number('given.round') }} as round_number,
        {{ parse_count('given.best_of') }} as stated_best_of,
        {% for kind in ['odds', 'best_odds', 'pinnacle_odds'] %}
            {% for side in [1, 2] %}
                cast({{ parse_number('given.' ~ kind ~ side) }} as float) as player{{ side }}_{{ kind }},
            {% endfor %}
        {% endfor %}
        nullif({{ fold('given.tournament') }}, '') as folded_name,
        {{ venue_key('given.tournament') }} as name_key
    from {{ ref('fixture_rows') }} as given
)

select
    *,
    case
        when player1 is null or player2 is null then 'a player is missing'
        when match_date is null or year(match_date) not between 1900 and 2200
            then 'the date (' || coalesce(date, 'blank') || ') cannot be read: write it as 2027-01-31'
        when tour is not null and stated_tour is null then 'the tour (' || tour || ') is not atp, wta or other'
        when level is not null and stated_level is null then 'the level (' || level || ') is unknown'
        when surface is not null and stated_surface is null and lower(surface) <> 'unknown'
            then 'the surface (' || surface || ') is not hard, clay, grass or carpet'
        when round is not null and named_round is null and round_number is null
            then 'the round (' || round || ') is unknown: write it as Q1, R32, QF, SF, F or RR'
        when best_of is not null and coalesce(stated_best_of, 0) not in (3, 5)
            then 'best_of (' || best_of || ') is not 3 or 5'
        {% for kind, lowest in [('odds', 0.95), ('best_odds', 0.9), ('pinnacle_odds', 0.95)] %}
            when
                coalesce({{ kind }}1, {{ kind }}2) is not null and not coalesce(
                    least(player1_{{ kind }}, player2_{{ kind }}) > 1
                    and 1 / player1_{{ kind }} + 1 / player2_{{ kind }} between {{ lowest }} and 1.35,
                    false
                )
                then
                    'the {{ kind }} (' || coalesce({{ kind }}1, 'blank') || ', ' || coalesce({{ kind }}2, 'blank')
                    || ') are not a plausible pair of decimal odds, such as 1.50 and 2.60'
        {% endfor %}
    end as fault
from parsed
