-- No if(): a view that calls it fails in DuckDB 1.1.
with bets as (
    select
        bets.* exclude (player_id, opponent_id),
        coalesce(players.player_id, bets.player_id) as player_id,
        coalesce(opponents.player_id, bets.opponent_id) as opponent_id
    from {{ source('store', 'placed_bets') }} as bets
    left join {{ ref('analytics_player_sources') }} as players on bets.player_id = players.source_player_id
    left join {{ ref('analytics_player_sources') }} as opponents on bets.opponent_id = opponents.source_player_id
),

sides as (
    {% for side, other in [(1, 2), (2, 1)] %}
        select
            match_id,
            match_date,
            is_date_estimated,
            tour,
            tournament,
            status,
            score,
            player{{ side }}_id as player_id,
            player{{ other }}_id as opponent_id,
            player{{ other }}_name as opponent_name,
            player{{ side }}_games as games_won,
            player{{ other }}_games as games_lost,
            {{ side == 1 }} as is_first,
            player1_won = {{ side == 1 }} as has_won
        from {{ ref('matches') }}
        where match_date >= (select min(bets.bet_date) - 7 from bets)
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A bet may be placed days ahead, and a match put off. One that was over before the bet is not the one meant.
matched as (
    select
        bets.* replace (coalesce(sides.opponent_name, bets.opponent_name) as opponent_name),
        sides.* exclude (player_id, opponent_id, opponent_name),
        -- Where a score stops short, the games are completed by a guess, on which no bet is settled.
        list_sum(cast(regexp_extract_all(sides.score, '(\d+)-\d+', 1) as integer[]))
        = case when sides.has_won then sides.games_won else sides.games_lost end as has_whole_score
    from bets
    left join sides
        on
            bets.player_id = sides.player_id
            and case
                when bets.opponent_id is null then bets.bet_date = sides.match_date and not sides.is_date_estimated
                else
                    bets.opponent_id = sides.opponent_id
                    and sides.match_date - bets.bet_date between -1 - 3 * cast(sides.is_date_estimated as integer) and 7
            end
    qualify row_number() over (
        partition by bets.file, bets.line
        order by sides.match_date < bets.bet_date, abs(sides.match_date - bets.bet_date), sides.match_id
    ) = 1
),

-- 1 for a win and -1 for a loss. A quarter line is two bets, so it can be half won or half lost.
settled as (
    select
        *,
        case
            when fault is not null then null
            when stated_outcome is not null then case stated_outcome when 'won' then 1 when 'lost' then -1 else 0 end
            when status in ('walkover', 'retired', 'defaulted') then 0
            when market = 'winner' then 2 * cast(has_won as integer) - 1
            when status = 'completed' and has_whole_score
                then least(greatest(2 * case market
                    when 'over' then games_won + games_lost - games_line
                    when 'under' then games_line - games_won - games_lost
                    else games_won - games_lost + games_line
                end, -1), 1)
        end as share_won
    from matched
)

select
    settled.file,
    settled.line,
    settled.bet_date,
    settled.bookmaker,
    settled.market,
    settled.games_line,
    settled.player_id,
    settled.player_name,
    settled.opponent_name,
    settled.odds,
    settled.stake,
    settled.match_id,
    settled.match_date,
    settled.tour,
    settled.tournament,
    settled.score,
    case
        when settled.fault is not null then 'unread'
        when settled.share_won is null then 'open'
        when settled.share_won > 0 then 'won'
        when settled.share_won < 0 then 'lost'
        when coalesce(settled.stated_outcome = 'push', settled.status = 'completed') then 'push'
        else 'void'
    end as outcome,
    settled.stake * settled.share_won * case when settled.share_won > 0 then settled.odds - 1 else 1 end as profit,
    case
        when settled.market = 'winner'
            then
                settled.odds * case when settled.is_first then fair.closing_player1 else 1 - fair.closing_player1 end
                - 1
    end as closing_line_value,
    settled.fault
from settled
left join {{ ref('fair_prices') }} as fair on settled.match_id = fair.match_id
