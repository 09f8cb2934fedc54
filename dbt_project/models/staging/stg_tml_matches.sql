{% set year %}year({{ parse_date('matches.tourney_date', 'files.date_order') }}){% endset %}

select
    files.source,
    coalesce({{ parse_tour("matches.other_cells['tour']") }}, files.tour) as tour,
    -- An id can serve several years' editions: by mistake, or when a comma in the name has pushed it out.
    case
        when coalesce(abs(try_cast(left(matches.tourney_id, 4) as integer) - {{ year }}) <= 1, {{ year }} is null)
            then upper(matches.tourney_id)
        else concat({{ year }}, '-', upper(matches.tourney_id))
    end as source_event_id,
    -- Many seasons date a Challenger by its final.
    if({{ parse_keyword('matches.tourney_level') }} = 'C', 'event_or_final', 'event') as date_meaning,
    case {{ parse_keyword('matches.indoor') }} when 'I' then true when 'O' then false end as is_indoor,
    {{ unplayed_fault('matches.score') }} as layout_fault,
    {{ event_layout_columns('matches') }}
from {{ source('raw', 'tml_matches') }} as matches
inner join {{ source('raw', 'files') }} as files on matches.file_id = files.file_id
