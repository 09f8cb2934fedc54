{#
    Events whose name or level the sources get wrong or change from year to year: our name, the level, and a pattern for
    the folded name, which has the tour's event number and the stated level after it, as in `singapore|808|finals`.
#}
{% macro famous_events() %}
    {{ return([
        ('Australian Open', 'slam', '^(australian (open|chps|championships)|aus open)( 2| melbourne)?\\|'),
        ('Roland Garros', 'slam', '^(roland garros|french open)( paris)?\\|'),
        ('Wimbledon', 'slam', '^wimbledon( london)?\\|'),
        ('US Open', 'slam', '^u ?s open( new york)?\\|'),
        ('Olympics', 'tour', '\\bolympic(s| games)\\|'),
        ('Next Gen Finals', 'tour', '\\bnext ?gen(eration)? (atp )?finals'),
        ('WTA Elite Trophy', 'tour', 'elite trophy|(\\|1081|tournament of champions\\|.*)\\|finals$'),
        ('WTA Finals', 'finals', '\\bwta (tour )?(finals|championships)|\\|808\\|finals$|(slims|ericsson) championships'),
        ('ATP Finals', 'finals', '\\batp (world )?(tour )?finals|^tour finals\\||masters cup\\||^masters\\|'),
        ('United Cup', 'team', 'united cup'),
        ('Laver Cup', 'team', 'laver cup'),
        ('ATP Cup', 'team', 'atp cup'),
        ('Hopman Cup', 'team', 'hopman cup'),
    ]) }}
{% endmacro %}

{# Our name for a famous event, or null. A junior or Challenger event that borrows the name is not that event. #}
{% macro famous_name(tour, name, event_code, stated_level) -%}
    {%- set description -%}
        concat(
            regexp_replace({{ fold(name) }}, '^(the|atp|wta) (aus|roland|french|wimbledon|u ?s )', '\2'),
            '|', split_part({{ event_code }}, '-', 2), '|', {{ stated_level }}
        )
    {%- endset -%}
    case
        when {{ tour }} = 'other' or {{ stated_level }} in ('challenger', 'itf') then null
        {%- for our_name, _, pattern in famous_events() %}
            when
                {% if our_name[:3] in ('ATP', 'WTA') %}{{ tour }} = '{{ our_name[:3] | lower }}' and{% endif %}
                regexp_matches({{ description }}, '{{ pattern }}')
                then '{{ our_name }}'
        {%- endfor %}
    end
{%- endmacro %}

{% macro famous_level(our_name) -%}
    case {{ our_name }}
        {%- for name, level, _ in famous_events() %} when '{{ name }}' then '{{ level }}'{% endfor %}
    end
{%- endmacro %}
