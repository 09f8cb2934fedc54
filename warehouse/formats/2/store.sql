-- Stored data, which dbt never drops. Times are UTC.
create schema store;

create table store.format (version integer not null);

create table store.issued_match_ids (match_id varchar, issue_number integer);
create table store.issued_player_ids (player_id varchar, issue_number integer);

create table store.filter_constants (tour varchar, is_informed boolean, name varchar, value double);

-- Everything stored that a build depends on.
create view store.loaded_files_hash as
select md5(coalesce(string_agg(part, ',' order by part), '')) as files_hash
from (
    select concat_ws('|', sha256, sheet, tour, date_order, modified_at) as part from raw.files
    union all
    select concat_ws('|', tour, is_informed, name, value) from store.filter_constants
);

create table store.builds (
    build_number integer,
    built_at timestamp,
    files_hash varchar,
    project_hash varchar,  -- Null after a plain `dbt build`.
    stage varchar,  -- How far it got: 'all', 'linking' or 'part'.
    has_passed_gate boolean default false
);

create table store.gate_results (
    checked_at timestamp,
    table_name varchar,
    column_name varchar,
    expectation varchar,
    success boolean,
    observed varchar
);

create table store.runs (
    run_id integer,
    command varchar,
    split varchar,
    build_number integer,
    started_at timestamp,
    feature_version varchar,
    settings varchar  -- JSON
);

-- A backtest's estimators before fitting, so that it can be replayed after the defaults have changed.
create table store.run_models (run_id integer, model varchar, recipe blob);

-- What each feature was, and the compiled SQL behind it, for every version that a snapshot has used.
create table store.feature_versions (
    feature_version varchar,
    features struct(feature varchar, version varchar, description varchar)[],
    models struct(model varchar, code varchar)[]
);

-- The files and folders that a retrain looks at.
create table store.watched_paths (path varchar);

create table store.feature_states (
    state_id integer,
    taken_at timestamp,
    feature_version varchar,
    feature_names varchar[],
    input_files struct(file varchar, sha256 varchar)[],
    is_pruned boolean default false
);

-- A row belongs to every state from `from_state` up to, but not including, `to_state`.
create table store.feature_rows (
    match_id varchar,
    from_state integer,
    to_state integer,
    row_hash ubigint,
    tour varchar,
    season smallint,
    match_date date,
    known_date date,
    played_order integer,
    event_id varchar,
    level varchar,
    surface varchar,
    is_top_level boolean,
    player1_id varchar,
    player2_id varchar,
    is_completed boolean,
    player1_won boolean,
    feature_values float[]
);

-- Training rows were known before `cutoff`; test rows are those of `test_season`.
create table store.snapshots (
    snapshot_id varchar,
    state_id integer,
    tour varchar,
    is_top_level_only boolean,
    split varchar,
    fold varchar,
    cutoff date,
    test_season smallint,
    test_event varchar,  -- If set, it alone is tested, and it is never trained on.
    first_training_season smallint,
    training_events varchar[],
    -- The matches that both sets are drawn from. An empty list or a null leaves none out.
    levels varchar[],
    first_season smallint,
    last_season smallint,
    required_features varchar[]
);

-- A published study's figures beside ours, from each `courtcast reproduce`.
create table store.study_results (
    run_id integer,
    study varchar,
    position integer,
    table_name varchar,
    title varchar,
    row_name varchar,
    measure varchar,
    paper double,
    ours double,
    ours_low double,
    ours_high double,
    trains_on_future boolean
);

create table store.models (
    run_id integer,
    model varchar,
    tour varchar,
    snapshot_id varchar,
    trained_through date,
    training_matches integer,
    feature_version varchar,
    features varchar[],
    inputs_version varchar,  -- Of those features alone.
    is_promoted boolean,
    verdict varchar,
    artifact blob,
    -- A logit's terms and coefficients as JSON, from which it forecasts without scikit-learn. Null for other models.
    linear_form varchar,
    -- A match with no value in this feature gets no forecast, which is known without loading the model.
    required_column varchar
);

create table store.predictions (
    run_id integer,
    model varchar,
    split varchar,
    fold varchar,
    match_id varchar,
    player1_id varchar,
    player2_id varchar,
    p_player1 double,
    predicted_at timestamp,
    trained_through date,
    feature_version varchar,
    snapshot_id varchar
);

create table store.scores (
    run_id integer,
    model varchar,
    tour varchar,
    slice_by varchar,
    slice varchar,
    matches integer,
    log_loss double,
    brier double,
    accuracy double,
    calibration_slope double,
    is_in_sample boolean
);

create table store.comparisons (
    run_id integer,
    model varchar,
    reference varchar,
    tour varchar,
    slice_by varchar,
    slice varchar,
    matches integer,
    gap double,
    gap_low double,
    gap_high double
);

create table store.fixtures (
    run_id integer,
    match_id varchar,
    tour varchar,
    match_date date,
    tournament varchar,
    venue_key varchar,
    level varchar,
    surface varchar,
    round varchar,
    best_of tinyint,
    player1_id varchar,
    player1_name varchar,
    player1_name_key varchar,  -- Set for a newcomer, who has no id in any source yet.
    player2_id varchar,
    player2_name varchar,
    player2_name_key varchar,
    player1_odds float,
    player2_odds float,
    after_order integer,  -- The last result of either player that the forecast knew.
    features map (varchar, float)
);

create table store.health_checks (
    run_id integer,
    tour varchar,
    check_name varchar,
    subject varchar,
    value double,
    threshold double,
    is_healthy boolean
);

-- One row per betting strategy that a run tried: its rules, and what its bets returned.
create table store.strategies (
    run_id integer,
    strategy_id integer,
    signal varchar,
    models varchar[],
    side varchar,
    bookmaker varchar,
    quote varchar,
    staking varchar,
    min_edge double,
    rules varchar,  -- JSON
    matches integer,
    bets integer,
    void_bets integer,
    won_bets integer,
    staked double,
    profit double,
    raw_return double,
    return_low double,
    return_high double,
    risk_adjusted_return double,
    drawdown double,
    closing_line_value double,
    closing_line_low double,
    closing_line_high double
);

create table store.bets (
    run_id integer,
    strategy_id integer,
    match_id varchar,
    player_id varchar,
    probability double,
    odds double,
    bankroll double,
    stake double,
    outcome varchar,
    profit double,
    closing_line_value double
);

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
