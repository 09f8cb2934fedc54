-- Our newest forecast of each fixture in time: the next 300 that await a result, and the last 300 that have one.
with newest as (
    select * from analytics.predictions
    where split = 'live' and status <> 'lapsed' and not is_late and not is_outside
    qualify row_number() over (partition by match_id order by run_id desc, model asc) = 1
)

select
    match_date,
    tour,
    tournament,
    surface,
    round,
    player1_name,
    player2_name,
    p_player1,
    model,
    status,
    player1_won,
    score,
    count(*) over (partition by status = 'scheduled') as total,
    row_number() over (
        partition by status = 'scheduled'
        order by match_date < current_date, abs(match_date - current_date), tournament, player1_name, match_id
    ) as place
from newest
qualify place <= 300
order by place
