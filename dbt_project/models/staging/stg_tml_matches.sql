{% set year %}year({{ parse_date('matches.tourney_date', 'files.date_order') }}){% endset %}

select
    files.source,
    files.tour,
    -- An id can serve several years' editions: by mistake, or when a comma in the name has pushed it out.
    case
        when coalesce(abs(try_cast(left(matches.tourney_id, 4) as integer) - {{ year }}) <= 1, {{ year }} is null)
            then upper(matches.tourney_id)
        else concat({{ year }}, '-', upper(matches.tourney_id))
    end as source_event_id,
    -- Most Challengers are dated by their final, and from 2026 every row has its own day.
    case
        when left(matches.tourney_id, 4) between '2026' and '2999' then 'day'
        when {{ parse_keyword('matches.tourney_level') }} = 'C' then 'event_or_final'
        else 'event'
    end as date_meaning,
    case {{ parse_keyword('matches.indoor') }} when 'I' then true when 'O' then false end as is_indoor,
    {{ event_layout_columns('matches') }}
from {{ source('raw', 'tml_matches') }} as matches
inner join {{ source('raw', 'files') }} as files on matches.file_id = files.file_id
