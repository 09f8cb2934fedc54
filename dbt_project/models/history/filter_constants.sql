{#
    What `courtcast fit-filter` has stored is written into the SQL, not read by it, so that a refit changes the
    features' versions.
#}
{% set stored = stored_filter_constants(source('store', 'filter_constants')) %}

with candidates as (
    {% for tour, column in [('atp', 'atp'), ('wta', 'wta'), ('other', 'atp')] %}
        {% for prefix in ['', 'informed_'] %}
            {% if tour != 'atp' or prefix %}union all{% endif %}
            select
                '{{ tour }}' as tour,
                {{ prefix != '' }} as is_informed,
                name,
                cast({{ prefix }}{{ column }} as double) as value,
                false as is_own
            from {{ ref('shipped_filter_constants') }}
        {% endfor %}
    {% endfor %}
    {% for row in stored %}
        union all
        select
            '{{ row[0] }}' as tour,
            {{ row[1] }} as is_informed,
            '{{ row[2] }}' as name,
            cast('{{ row[3] }}' as double) as value,
            true as is_own
    {% endfor %}
)

select
    tour,
    is_informed,
    name,
    arg_max(value, is_own) as value
from candidates
group by tour, is_informed, name
