-- The first 24 strategies of the three newest runs: chosen by their number, and never by their result.
with chosen as (
    select *, count(*) over (partition by run_id) as tried from analytics.strategies
    qualify
        dense_rank() over (order by run_id desc) <= 3
        and row_number() over (partition by run_id order by strategy_id) <= 24
),

days as (
    select
        run_id,
        strategy_id,
        match_date,
        min(season) as season,
        min(bets.bankroll) + sum(bets.profit) as bankroll,
        sum(sum(bets.profit)) over (partition by run_id, strategy_id order by match_date) as profit,
        ntile(250) over (partition by run_id, strategy_id order by match_date) as step
    from analytics.bets as bets
    semi join chosen using (run_id, strategy_id)
    where match_date is not null
    group by run_id, strategy_id, match_date
),

curves as (
    select
        run_id,
        strategy_id,
        min(first_season) as first_season,
        max(season) as last_season,
        list(match_date order by step) as days,
        list(round(bankroll, 2) order by step) as bankrolls,
        list(round(profit, 2) order by step) as profits
    from (
        select *, min(season) over (partition by run_id, strategy_id) as first_season from days
        qualify match_date = max(match_date) over (partition by run_id, strategy_id, step)
    )
    group by run_id, strategy_id
)

select
    chosen.* exclude (rules, models),
    curves.* exclude (run_id, strategy_id),
    chosen.rules ->> 'prices' as prices,
    cast(chosen.rules ->> 'resets_each_season' as boolean) as resets_each_season,
    runs.settings ->> 'tour' as tour,
    exists(
        select 1 from analytics.leaderboard as board
        where
            board.is_in_sample
            and list_contains(cast(runs.settings -> 'forecast_runs' as integer[]), board.run_id)
            and list_contains(chosen.models, board.model)
            and try_cast(board.slice as integer) between curves.first_season and curves.last_season
    ) as is_in_sample
from chosen
inner join analytics.runs as runs using (run_id)
left join curves using (run_id, strategy_id)
order by run_id desc, strategy_id asc
