-- What `courtcast simulate` forecast: one row per run, place in the draw and round.
create table store.draw_forecasts (
    run_id integer,
    tour varchar,
    tournament varchar,
    event_id varchar,
    forecast_date date,
    surface varchar,
    best_of tinyint,
    model varchar,
    trained_through date,
    snapshot_id varchar,
    simulations integer,
    seed bigint,
    position smallint,
    player_id varchar,
    player_name varchar,
    round varchar,
    places smallint,
    probability double,
    has_reached boolean
);
