select count(*) as players, count(*) filter (sources > 1) as linked
from (select count(distinct source) as sources from analytics.player_sources group by player_id)
