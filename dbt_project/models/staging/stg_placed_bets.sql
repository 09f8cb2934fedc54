-- A pick may say it all: "Sinner -3.5", "Over 22.5".
with cells as (
    select
        bets.*,
        files.label,
        files.date_order,
        regexp_extract(bets.pick, '(?i)^(over|under|o|u)(?:\b|\d)', 1) as total_side,
        nullif(regexp_extract(bets.pick, '(?i)(?:^[a-z]+ ?|\s\(?)([-+\x{2212}]?\d+[.,]?\d*)\)?(?: games)?$', 1), '')
            as number_in_pick,
        coalesce(total_side <> '' and (number_in_pick is not null or total_side = bets.pick), false) as is_total,
        if(is_total or regexp_matches(number_in_pick, '^\D|[.,]'), number_in_pick, null) as line_in_pick,
        coalesce(line_in_pick, bets.games_line) as line_text,
        bool_or({{ parse_signed('bets.odds') }} <= -100) over (partition by bets.file_id) as is_american
    from {{ source('raw', 'placed_bets') }} as bets
    inner join {{ source('raw', 'files') }} as files on bets.file_id = files.file_id
),

parsed as (
    select
        label as file,
        line,
        date as date_text,
        odds as odds_text,
        stake as stake_text,
        market as market_text,
        line_text,
        is_american,
        {{ parse_date('date', 'date_order') }} as bet_date,
        {{ parse_tour('tour') }} as tour,
        bookmaker,
        case
            when is_total then null
            when line_in_pick is null then pick
            else rtrim(left(pick, strpos(pick, line_in_pick) - 1), ' (')
        end as pick,
        opponent,
        player1,
        player2,
        pairing,
        {{ parse_line('line_text') }} as games_line,
        case
            when regexp_matches(market, '(?i)\bsets?\b|score|outright|aces|tie') then null
            when is_total then if(lower(left(total_side, 1)) = 'o', 'over', 'under')
            when lower(market) in ('over', 'under') then lower(market)
            when regexp_matches(market, '(?i)handicap|spread|^[ah]h?c?$') then 'handicap'
            when market is null and line_text is not null then 'handicap'
            when coalesce(regexp_matches(market, '(?i)win|money|match|^(ml|h2h|1x?2)$'), true) then 'winner'
        end as market,
        {{ parse_odds('odds', 'is_american') }} as odds,
        regexp_replace(stake, '[^\d.,-]', '', 'g') as amount,
        if(regexp_full_match(amount, '[1-9]\d{0,2}[.,]\d{3}'), null, {{ parse_number(
            "regexp_replace(amount, '[.,](\\d{3})([.,])', '\\1\\2', 'g')"
        ) }}) as stake,
        case
            when regexp_full_match(outcome, '(?i)w|won|win') then 'won'
            when regexp_full_match(outcome, '(?i)l|lost|lose|loss') then 'lost'
            when regexp_full_match(outcome, '(?i)p|push') then 'push'
            when regexp_full_match(outcome, '(?i)v|void|refund(ed)?|cancell?ed') then 'void'
        end as stated_outcome
    from cells
)

select
    * exclude (date_text, odds_text, stake_text, market_text, line_text, is_american, amount),
    case
        when bet_date is null then 'the date (' || coalesce(date_text, 'blank') || ') cannot be read'
        when coalesce(odds, 0) <= 1 then 'the odds (' || coalesce(odds_text, 'blank') || ') cannot be read'
        when regexp_full_match(odds_text, '\d{3,}') and not is_american
            then 'the odds (' || odds_text || ') could be decimal or American: write +' || odds_text || ' or a fraction'
        when coalesce(stake, 0) <= 0
            then 'the stake (' || coalesce(stake_text, 'blank') || ') is not an amount, such as 1250 or 12.50'
        when market is null then 'the market (' || market_text || ') is not the winner, a game handicap or total games'
        when market in ('winner', 'handicap') and coalesce(pick, '') = '' then 'the pick names no player'
        when market <> 'winner' and games_line is null
            then 'the line (' || coalesce(line_text, 'blank') || ') is not a number of games'
        when market in ('over', 'under') and games_line < 12 then 'the total (' || line_text || ') is not of games'
    end as fault
from parsed
