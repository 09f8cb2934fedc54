select source, count(*) as files, sum(row_count) as row_count, max(loaded_at) as loaded_at
from raw.files
where source <> 'bets'
group by source
order by row_count desc, source asc
