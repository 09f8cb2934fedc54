{#
    A gap is ten days or more of the season without a result, on a circuit whose files were full until then. The ITF is
    one circuit, and all above it another. Nobody is known to have rested in a gap.
#}

{# A count of days that stands still in the off-season, and while tennis was suspended in 2020. #}
{% macro season_day(known_order) -%}
    {%- set day = date_of(known_order) -%}
    (
        305 * year({{ day }}) + least(greatest(dayofyear({{ day }}) - 10, 0), 305)
        - least(greatest({{ day }} - date '2020-03-09', 0), 145)
    )
{%- endmacro %}

{# The days of a gap that began on the season day `since`, which is null if the circuit was not busy then. #}
{% macro gap_days(since, until) -%}
    if({{ until }} - {{ since }} >= 10, {{ until }} - {{ since }}, 0)
{%- endmacro %}

{% macro coverage_before(history) -%}
    asof left join {{ history }} as coverage
        on sides.tour = coverage.tour and sides.played_order > coverage.known_order
{%- endmacro %}

{# The days of gaps since a player's `state`, on the circuit where they were last seen. Needs `coverage_before`. #}
{% macro days_missed_since(state) -%}
    coalesce(
        if({{ state }}.is_itf > 0, coverage.itf_missed_days, coverage.upper_missed_days) - {{ state }}.missed_days
        + {{ gap_days(
            'if(' ~ state ~ '.is_itf > 0, coverage.itf_busy_day, coverage.upper_busy_day)', season_day('sides.played_order')
        ) }},
        0
    )
{%- endmacro %}

{# The days since the last match of a row of `form_history`, up to a year. Gaps shorten them to the usual week. #}
{% macro days_idle(state) -%}
    least(coalesce(
        sides.match_date - {{ state }}.last_match_date
        - least({{ days_missed_since(state) }}, greatest(sides.match_date - {{ state }}.last_match_date - 7, 0)),
        365
    ), 365)
{%- endmacro %}
