select
    tour,
    season,
    count(*) as matches,
    count(*) filter (match_id in (select match_id from analytics.odds)) as with_odds,
    min(match_date) as first_date,
    max(match_date) as last_date
from analytics.matches
where status != 'scheduled'
group by tour, season
order by tour, season
