"""`courtcast run` on the simulated tour, whose true win probabilities are known."""

import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pytest

from courtcast.modeling.estimators.catalogue import DEFAULT_MODELS
from courtcast.modeling.explanation.calibration import calibration_table


@pytest.fixture(scope="module")
def losses(demo):
    """Each backtest forecast's log-loss, beside that of the truth."""
    forecasts = demo.query("""
        select
            model, tour, match_date, round,
            if(player1_won, player1_name, player2_name) as winner_name,
            if(player1_won, player2_name, player1_name) as loser_name,
            -ln(if(player1_won, p_player1, 1 - p_player1)) as loss
        from analytics.latest_predictions where status = 'completed'
    """)
    truth = demo.truth.astype({"match_date": forecasts.match_date.dtype})
    joined = forecasts.merge(truth, on=["tour", "match_date", "round", "winner_name", "loser_name"])
    assert len(joined) == len(forecasts)
    return joined.assign(excess=joined.loss + np.log(joined.p_winner))


def test_every_simulated_match_is_there_once_with_its_status(demo):
    statuses = demo.query("select status, count(*) as n from analytics.matches group by status")
    assert dict(zip(statuses.status, statuses.n, strict=True)) == demo.truth.status.value_counts().to_dict()
    assert demo.value("select count(*) from analytics.match_sources where source = 'tennis-data' and role = 'new'") == 0


@pytest.mark.parametrize("model", DEFAULT_MODELS)
def test_a_model_approaches_the_truth_and_never_beats_it(losses, model):
    excess = losses.excess[losses.model == model]
    assert len(excess) > 10_000
    assert excess.mean() > -2 * excess.sem()
    coin = np.log(2) + np.log(losses.p_winner).mean()
    assert excess.mean() < {"rank": 0.7, "elo": 0.6, "market": 0.1}.get(model, 0.5) * coin


def test_the_leaderboard_is_what_sql_gives_on_the_predictions(demo):
    recomputed = demo.query("""
        with completed as (
            from analytics.latest_predictions where status = 'completed'
            qualify count(*) over (partition by match_id) = (select count(distinct model) from analytics.predictions)
        )
        select
            tour, model, count(*) as matches,
            avg(-ln(if(player1_won, p_player1, 1 - p_player1))) as log_loss,
            avg((p_player1 - player1_won::integer) ** 2) as brier
        from completed group by all order by all
    """)
    board = demo.query("from analytics.leaderboard where slice_by = 'all' and is_latest order by tour, model")
    assert board.model.tolist() == sorted([*DEFAULT_MODELS, "market_recalibrated"]) * 2
    measures = ["matches", "log_loss", "brier"]
    np.testing.assert_allclose(board[measures], recomputed[measures])
    assert f"{board.log_loss[0]:.4f}" in demo.output.stdout


def test_training_ends_before_each_fold_begins(demo):
    folds = demo.query("""
        select max(trained_through) as trained, min(match_date) as first_match
        from analytics.predictions group by tour, fold
    """)
    assert len(folds) == 14
    assert (folds.trained < folds.first_match).all()


def test_the_run_says_that_it_is_simulated(demo):
    assert "SIMULATED" in demo.output.stderr
    assert demo.query("select is_simulated from analytics.runs").is_simulated.all()


def test_every_analytics_column_has_a_comment(demo):
    columns = demo.query(
        "select table_name, column_name, comment from duckdb_columns() where schema_name = 'analytics'"
    )
    assert len(columns) > 100
    assert columns[columns.comment.fillna("") == ""].to_numpy().tolist() == []


def test_the_file_is_in_the_storage_format_of_duckdb_1(demo):
    with demo.warehouse.open("rb") as file:
        header = file.read(20)
    assert (header[8:12], int.from_bytes(header[12:], "little")) == (b"DUCK", 64)


def test_loading_the_same_files_again_leaves_the_warehouse_untouched(demo, demo_copy):
    before = demo_copy.warehouse.read_bytes()
    summary = json.loads(demo_copy.run("ingest", demo.folder / "files", "--format", "json").stdout)
    assert demo_copy.warehouse.read_bytes() == before
    assert [(row["source"], row["new"]) for row in summary] == [("sackmann", len(demo.truth)), ("tennis-data", 0)]


def test_a_second_backtest_adds_a_run_and_rewrites_nothing(demo_copy):
    first_run = "select count(*), sum(hash(model, match_id, p_player1)) from store.predictions where run_id = 1"
    before = demo_copy.query(first_run)
    demo_copy.run("backtest", "--models", "elo,logistic", "--seasons", "2023-24", "--tour", "wta")
    assert demo_copy.query(first_run).equals(before)
    newest = demo_copy.query("select distinct model, tour, season from analytics.latest_predictions where run_id > 1")
    assert sorted(map(tuple, newest.to_numpy())) == [
        (model, "wta", season) for model in ("elo", "logistic") for season in (2023, 2024)
    ]
    changed = "from store.predictions group by model, match_id having min(p_player1) <> max(p_player1)"
    assert demo_copy.query(f"select model {changed}").empty


def test_a_leak_from_a_plain_dbt_build_stops_the_next_training(demo_copy):
    with duckdb.connect(demo_copy.warehouse) as connection:
        connection.execute("""
            update features.match_features as features set player1_rest_days = 1000 * player1_won::integer
            from core.matches where matches.match_id = features.match_id;
            update store.builds set has_passed_gate = false, project_hash = null
        """)
    before = demo_copy.warehouse.read_bytes()
    message = demo_copy.run("train", status=1).stderr
    assert "features.match_features" in message and "player1_rest_days" in message and "match_id" in message
    assert demo_copy.warehouse.read_bytes() == before


def test_calibration_is_the_same_in_sql_and_in_the_figures(demo):
    chosen = "where model = 'elo' and tour = 'wta' and surface = 'clay'"
    forecasts = demo.query(f"from analytics.latest_predictions {chosen} and status = 'completed'")
    np.testing.assert_allclose(
        calibration_table(forecasts.player1_won, forecasts.p_player1)[["matches", "forecast", "observed"]],
        demo.query(f"select matches, mean_forecast, win_rate from analytics.calibration {chosen} order by bin_start"),
    )


def test_a_duckdb_1_client_reads_every_view(after):
    script = """if True:
        import sys, duckdb
        connection = duckdb.connect(sys.argv[1], read_only=True)
        names = connection.sql("select table_name from information_schema.tables where table_schema = 'analytics'")
        counts = {name: len(connection.sql(f"from analytics.{name}").fetchall()) for name, in names.fetchall()}
        print(duckdb.__version__, sorted(counts.items()))
    """
    old_client = {**os.environ, "PYTHONPATH": str(Path(sys.prefix, "duckdb-1"))}  # `make install` puts it there.
    old, ours = (
        subprocess.check_output([sys.executable, "-c", script, after.warehouse], env=environment, text=True)
        for environment in (old_client, None)
    )
    assert old.startswith("1.1.") and old.count("(") > 25
    assert old.partition(" ")[2] == ours.partition(" ")[2]
