{#
    A plain row that names no tour is a club's, unless most such rows of its file are between two professionals of the
    time. Two of a club's members may well have professionals' names.
#}
{% set year %}try_cast(regexp_extract(date_text, '(19|20)\d\d') as integer){% endset %}

with tourless as materialized (
    select
        staged.file_id,
        staged.line,
        {{ year }} as season,
        unnest([{{ fold('staged.winner_name') }}, {{ fold('staged.loser_name') }}]) as folded_name
    from {{ ref('stg_plain_matches') }} as staged
    inner join {{ source('raw', 'plain_matches') }} as written using (file_id, line)
    where staged.tour = 'other' and written.tour is null
),

professionals as (
    select tour, {{ fold('name') }} as folded_name, min(season) as first_season, max(season) as last_season
    from (
        {% for layout in [
            ref('stg_sackmann_matches'), ref('stg_tml_matches'), ref('stg_valuebetennis_matches'),
            ref('stg_tennis_data_matches'), ref('stg_plain_matches'),
        ] %}
            select distinct tour, unnest([winner_name, loser_name]) as name, {{ year }} as season
            from {{ layout }}
            where tour in ('atp', 'wta') and exists (select 1 from tourless)
            {{ 'union all' if not loop.last }}
        {% endfor %}
    )
    group by all
),

recognised as (
    select
        tourless.file_id,
        tourless.line,
        if(min(professionals.tour) = max(professionals.tour), min(professionals.tour), null) as tour,
        count(professionals.tour) >= 2 as has_two_professionals
    from tourless
    left join professionals
        on
            tourless.folded_name = professionals.folded_name
            and coalesce(tourless.season between professionals.first_season - 1 and professionals.last_season + 3, true)
    group by tourless.file_id, tourless.line
)

select file_id, line, tour
from recognised
qualify tour is not null and avg(cast(has_two_professionals as integer)) over (partition by file_id) >= 0.5
