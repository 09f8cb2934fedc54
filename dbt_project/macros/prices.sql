{# From two decimal odds to the first player's probability, with the bookmaker's margin removed. #}

{# The margin is spread in proportion to the probabilities. #}
{% macro proportional_probability(odds1, odds2) -%}
    (cast({{ odds2 }} as double) / (cast({{ odds1 }} as double) + {{ odds2 }}))
{%- endmacro %}

{# Shin's model of insider trading. With two outcomes it takes half of the margin from each. #}
{% macro shin_probability(odds1, odds2) -%}
    ((1 + 1 / cast({{ odds1 }} as double) - 1 / cast({{ odds2 }} as double)) / 2)
{%- endmacro %}

{#
    The rows of `relation`, and `power_probability`: (1 / odds1) ^ k, for the k at which both sides add up to one.
    Newton's method on the logarithm of their sum, which is convex and nearly straight, finds k.
#}
{% macro with_power_probability(relation, odds1, odds2) -%}
    {%- set steps = 7 -%}
    with step_0 as (
        select
            *,
            cast(1 as double) as exponent,
            1 / cast({{ odds1 }} as double) as implied1,
            1 / cast({{ odds2 }} as double) as implied2
        from {{ relation }}
    )
    {%- for step in range(steps) %},

    step_{{ step + 1 }} as (
        select * replace (
            exponent - ln(implied1 ** exponent + implied2 ** exponent) * (implied1 ** exponent + implied2 ** exponent)
            / (ln(implied1) * implied1 ** exponent + ln(implied2) * implied2 ** exponent) as exponent
        )
        from step_{{ step }}
    )
    {%- endfor %}

    select * exclude (exponent, implied1, implied2), implied1 ** exponent as power_probability
    from step_{{ steps }}
{%- endmacro %}

{#
    The rows of `relation`, and `price_log_odds`: player 1's by Pinnacle's prices, or else the average ones.
    The power method takes the margin off the longshot, where bookmakers put it, so that a dear bookmaker's
    price means the same as a cheap one's.
#}
{% macro with_price_log_odds(relation) -%}
    select * exclude (power_probability), ln(power_probability / (1 - power_probability)) as price_log_odds
    from ({{ with_power_probability(
        relation, 'coalesce(player1_pinnacle_odds, player1_odds)', 'coalesce(player2_pinnacle_odds, player2_odds)'
    ) }})
{%- endmacro %}

{# Under some bookmakers' rules, a bet stands after a retirement if this holds. #}
{% macro has_finished_set(score) -%}
    coalesce(regexp_matches({{ score }}, '^\s*(6-[0-4]|[0-4]-6|7-[56]|[56]-7)\b|\d-\d\S* +\d+-\d'), false)
{%- endmacro %}
