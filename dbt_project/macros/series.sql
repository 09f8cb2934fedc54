{# An event's standing, as roughly the ranking points that its winner gets. #}
{% macro series_of(level, is_500) -%}
    cast(case {{ level }}
        when 'slam' then 2000 when 'finals' then 1500 when 'masters' then 1000
        when 'challenger' then 100 when 'itf' then 25 when 'team' then 250
        else if({{ is_500 }}, 500, 250)
    end as smallint)
{%- endmacro %}


{# What models learn from and forecast by default, and what a player's season counts. #}
{% macro is_top_level() -%}
    (level not in ('challenger', 'itf') and not is_qualifying)
{%- endmacro %}
