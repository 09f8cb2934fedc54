-- What `courtcast explain` found: one row per run and feature.
create table store.importances (
    run_id integer,
    model varchar,
    tour varchar,
    season smallint,
    matches integer,
    is_in_sample boolean,
    feature varchar,
    importance double,
    std_error double
);
