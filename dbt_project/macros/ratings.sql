{# Sums of whole numbers, unlike sums of floats, do not depend on the order of adding. #}
{% macro in_thousandths(value) -%}
    cast(round(1000 * {{ value }}) as integer)
{%- endmacro %}

{# One row per tour with the named constants of the plain filter, and of the informed one as `informed_...`. #}
{% macro constants_by_tour(constants, names) -%}
    select
        tour
        {%- for prefix in ['', 'informed_'] %}
            {%- for name in names %},
                max(if(name = '{{ name }}' and is_informed = {{ prefix != '' }}, value, null)) as {{ prefix }}{{ name }}
            {%- endfor %}
        {%- endfor %}
    from {{ constants }}
    group by tour
{%- endmacro %}

{#
    Skill is the sum of serve and return skill, and style their difference, so each is half of the two.
    In shares of points: the server wins the usual share, plus their serve skill, less the other's return skill.
#}
{% macro point_skill(stroke, skill, style, constants='constants') -%}
    (
        {{ skill }} / {{ constants }}.forecast_scale / {{ constants }}.points_scale
        {{ '+' if stroke == 'serve' else '-' }} coalesce({{ style }}, 0)
    ) / 2
{%- endmacro %}

{# The column of `state` for the surface, such as clay_style; the hard-court one if the surface is unknown. #}
{% macro on_surface(surface, state, suffix, prefix='') -%}
    case {{ surface }}
        when 'clay' then {{ state }}.{{ prefix }}clay_{{ suffix }}
        when 'grass' then {{ state }}.{{ prefix }}grass_{{ suffix }}
        else {{ state }}.{{ prefix }}hard_{{ suffix }}
    end
{%- endmacro %}

{% macro stored_filter_constants(table) -%}
    {%- set is_building = execute and flags is defined and flags.WHICH in ('build', 'run') -%}
    {{ return(run_query('select tour, is_informed, name, value from ' ~ table ~ ' order by all') if is_building else []) }}
{%- endmacro %}
