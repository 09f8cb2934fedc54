select
    match_id,
    tour,
    season,
    match_date,
    is_date_estimated,
    event_id,
    tournament,
    level,
    is_qualifying,
    surface,
    round,
    best_of,
    player1_id,
    player1_name,
    player1_rank,
    player2_id,
    player2_name,
    player2_rank,
    status,
    player1_won,
    score,
    minutes
from {{ ref('matches') }}
union all
select * from {{ ref('open_fixtures') }}
where status = 'scheduled'
