{# Each pair's two cells, what they are called once read, and the least that their implied chances may add up to. #}
{% set pairs = [
    ('odds1', 'odds2', 'player1_odds', 'player2_odds', 0.95),
    ('best_odds1', 'best_odds2', 'player1_best_odds', 'player2_best_odds', 0.9),
    ('pinnacle_odds1', 'pinnacle_odds2', 'player1_pinnacle_odds', 'player2_pinnacle_odds', 0.95),
    ('over_odds', 'under_odds', 'over_price', 'under_price', 0.9),
    ('handicap_odds1', 'handicap_odds2', 'handicap_price1', 'handicap_price2', 0.9),
] %}

with given as materialized (
    select
        * replace (
            {% for one, other, _, _, _ in pairs %}
                {{ unless_blank(one) }} as {{ one }},
                {{ unless_blank(other) }} as {{ other }},
            {% endfor %}
            {{ unless_blank('total') }} as total,
            if(starts_with(handicap, '0'), handicap, {{ unless_blank('handicap') }}) as handicap,
            {{ unless_epoch('date') }} as date
        ),
        {{ time_parts('coalesce(' ~ unless_epoch('start') ~ ', ' ~ unless_epoch('date') ~ ')') }} as time_parts,
        {{ unless_epoch('start') }} as start_text
    from {{ ref('fixture_rows') }}
),

parsed as materialized (
    select
        * exclude (start_text),
        list_transform([date, start_text], lambda cell: {{ parse_date('cell', 'date_order') }}) as days,
        {{ parse_tour('tour') }} as stated_tour,
        {{ parse_level('level') }} as stated_level,
        {{ parse_surface('surface') }} as stated_surface,
        {{ parse_round('round') }} as named_round,
        {{ parse_round_number(plain_label('round')) }} as round_number,
        {{ parse_count("regexp_replace(best_of, '(?i)^(bo|best of) ?| sets$', '')") }} as stated_best_of,
        -- As a list, the long expression is planned once, not once for each price.
        list_transform(
            [
                {% for one, other, _, _, _ in pairs %}
                    [{{ one }}, {{ other }}], [{{ other }}, {{ one }}]{{ ',' if not loop.last }}
                {% endfor %}
            ],
            lambda pair: {{ parse_paired_odds('pair[1]', 'pair[2]') }}
        ) as prices,
        {{ parse_line('total') }} as total_line,
        {{ parse_line('handicap') }} as handicap_line,
        nullif({{ fold('tournament') }}, '') as folded_name,
        {{ venue_key('tournament') }} as name_key
    from given
),

-- The linter takes the fields of `time_parts` for columns of a table.
-- noqa: disable=RF03
priced as (
    select
        {% for _, _, first, second, _ in pairs %}
            prices[{{ 2 * loop.index - 1 }}] as {{ first }},
            prices[{{ 2 * loop.index }}] as {{ second }},
        {% endfor %}
        days[1] as match_date,
        {{ parse_start('coalesce(days[2], days[1])', 'time_parts') }} as starts_at,
        * exclude (prices, days, time_parts)
    from parsed
)

select
    *,
    case
        when player1 is null or player2 is null then 'a player is missing'
        when match_date is null or year(match_date) not between 1900 and 2200
            then 'the date (' || coalesce(date, 'blank') || ') cannot be read: write it as 2027-01-31'
        when tour is not null and stated_tour is null then 'the tour (' || tour || ') is not atp, wta or other'
        when level is not null and stated_level is null then 'the level (' || level || ') is unknown'
        when surface is not null and stated_surface is null and lower(surface) not in ('unknown', 'outdoor', 'outdoors')
            then 'the surface (' || surface || ') is not hard, clay, grass or carpet'
        when round is not null and named_round is null and round_number is null
            then 'the round (' || round || ') is unknown: write it as Q1, R32, QF, SF, F or RR'
        when best_of is not null and coalesce(stated_best_of, 0) not in (3, 5)
            then 'best_of (' || best_of || ') is not 3 or 5'
        when coalesce(total, over_odds, under_odds) is not null and coalesce(total_line, 0) not between 12 and 100
            then 'the total (' || coalesce(total, 'blank') || ') is not a number of games, such as 22.5'
        when
            coalesce(handicap, handicap_odds1, handicap_odds2) is not null and coalesce(abs(handicap_line), 99) > 18
            then 'the handicap (' || coalesce(handicap, 'blank') || ') is not a number of games, such as -3.5'
        {% for one, other, first, second, lowest in pairs %}
            when
                coalesce({{ one }}, {{ other }}) is not null and not coalesce(
                    least({{ first }}, {{ second }}) > 1 and (
                        1 / {{ first }} + 1 / {{ second }} between {{ lowest }} and 1.35
                        -- No model reads a line's prices, so one of them may come alone.
                        {% if 'price' in first %}or {{ one }} is null or {{ other }} is null{% endif %}
                    ),
                    false
                )
                then
                    '{{ one }} and {{ other }} (' || coalesce({{ one }}, 'blank') || ', '
                    || coalesce({{ other }}, 'blank') || ') are not a plausible pair of odds, such as 1.50 and 2.60'
        {% endfor %}
    end as fault
from priced
