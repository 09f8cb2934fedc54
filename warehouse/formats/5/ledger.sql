alter table store.fixtures add column starts_at timestamp;
alter table store.fixtures add column has_round boolean;  -- If not, `round` is only a stand-in.

-- The prices on each row of a stored card, which may list a fixture once for each bookmaker, either way round.
create table store.card_prices (
    run_id integer,
    fixture_id varchar,
    player1_id varchar,
    bookmaker varchar,
    odds1 double,
    odds2 double,
    total double,
    over_odds double,
    under_odds double,
    handicap double,
    handicap_odds1 double,
    handicap_odds2 double
);

insert into store.card_prices (run_id, fixture_id, player1_id, odds1, odds2)
select run_id, match_id, player1_id, round(cast(player1_odds as double), 5), round(cast(player2_odds as double), 5)
from store.fixtures
where player1_odds is not null;

-- The rows of `raw.placed_bets`, with their players found. They are read again with each load and build.
create table store.placed_bets (
    file varchar,
    line integer,
    bet_date date,
    bookmaker varchar,
    market varchar,
    games_line double,
    player_id varchar,
    player_name varchar,
    opponent_id varchar,
    opponent_name varchar,
    odds double,
    stake double,
    stated_outcome varchar,
    fault varchar
);
