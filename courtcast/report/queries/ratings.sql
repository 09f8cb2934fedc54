-- As many players as there is room for, taken in turn from each tour's strongest now and strongest ever.
-- A history is the last state of each month, as hundredths, with the months as steps from January 1900.
with careers as (
    select
        player_id,
        tour,
        max(valid_from) as newest,
        max(skill - 2 * skill_sd) as peak,
        arg_max(greatest(skill, hard_skill, clay_skill, grass_skill), valid_from) as best_now,
        least(count(*), date_diff('month', min(valid_from), max(valid_from)) + 2) as most_months
    from analytics.ratings
    group by player_id, tour
),

dated as (
    select
        *,
        newest > max(newest) over (partition by tour) - 365 as is_active,
        count(*) over () as rated_players
    from careers
),

queued as (
    select
        *,
        least(
            row_number() over (partition by tour order by peak desc, player_id asc),
            case
                when is_active
                    then row_number() over (partition by tour, is_active order by best_now desc, player_id asc)
            end
        ) as turn
    from dated
),

chosen as materialized (
    select * from queued
    -- A month takes about 9 bytes, and a player's other columns as much as 15 months.
    qualify sum(most_months + 15) over (order by turn, player_id) <= 450000
),

months as (
    select
        player_id,
        date_diff('month', date '1900-01-01', valid_from - 1) as month,
        arg_max(skill, valid_from) as skill,
        arg_max(skill_sd, valid_from) as skill_sd
    from analytics.ratings
    where player_id in (select player_id from chosen)
    group by player_id, month
),

histories as (
    select
        player_id,
        list(step order by month) as month_steps,
        list(cast(100 * skill as integer) order by month) as skills,
        list(cast(100 * skill_sd as integer) order by month) as skill_sds
    from (select *, month - lag(month, 1, 0) over (partition by player_id order by month) as step from months)
    group by player_id
)

select
    ratings.player_name,
    chosen.tour,
    players.country,
    chosen.is_active,
    chosen.newest - 1 as last_date,
    cast(ratings.elo as integer) as elo,
    round(cast(ratings.skill as double), 3) as overall,
    round(cast(ratings.hard_skill as double), 3) as hard,
    round(cast(ratings.clay_skill as double), 3) as clay,
    round(cast(ratings.grass_skill as double), 3) as grass,
    round(cast(ratings.skill_sd as double), 3) as skill_sd,
    histories.month_steps,
    histories.skills,
    histories.skill_sds,
    chosen.rated_players
from chosen
inner join analytics.ratings as ratings on chosen.player_id = ratings.player_id and ratings.valid_to = date '9999-12-31'
inner join histories on chosen.player_id = histories.player_id
left join analytics.players as players on chosen.player_id = players.player_id
order by chosen.turn, chosen.tour, chosen.player_id
