select
    files.source,
    coalesce({{ parse_tour("matches.other_cells['tour']") }}, files.tour) as tour,
    upper(matches.tourney_id) as source_event_id,
    'event' as date_meaning,
    -- The legs of a Satellite circuit share one date and are played in successive weeks.
    case
        when regexp_matches(matches.tourney_id, '(?i)-SA-.*\d[a-f]$')
            then 7 * (ascii(lower(right(matches.tourney_id, 1))) - ascii('a'))
        else 0
    end as date_shift,
    {{ unplayed_fault('matches.score') }} as layout_fault,
    {{ event_layout_columns('matches') }}
from {{ source('raw', 'sackmann_matches') }} as matches
inner join {{ source('raw', 'files') }} as files on matches.file_id = files.file_id
