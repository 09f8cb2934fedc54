select
    rankings.file_id,
    rankings.line,
    files.modified_at,
    {{ source_player_id('files.tour', 'files.source', parse_id('rankings.player')) }} as source_player_id,
    {{ parse_date('rankings.ranking_date', 'files.date_order') }} as ranking_date,
    {{ parse_count('rankings.rank') }} as rank,
    {{ parse_count('rankings.points') }} as points
from {{ source('raw', 'sackmann_rankings') }} as rankings
inner join {{ source('raw', 'files') }} as files on rankings.file_id = files.file_id
