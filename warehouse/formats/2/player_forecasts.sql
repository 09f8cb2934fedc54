-- What `courtcast outlook` expected of a player's coming seasons.
create table store.player_forecasts (
    run_id integer,
    player_id varchar,
    measure varchar,
    model varchar,
    is_default boolean,
    through_season smallint,
    season smallint,
    forecast double,
    low double,
    high double
);
