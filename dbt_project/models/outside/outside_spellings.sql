{{ config(materialized='view') }}

{% for kind in ['player', 'opponent', 'venue'] %}
    select distinct {{ kind == 'venue' and 'true' or 'false' }} as is_venue, {{ kind }} as text, period, tour
    from {{ ref('outside_cells') }}
    where {{ kind }} is not null and period is not null
    {{ 'union' if not loop.last }}
{% endfor %}
