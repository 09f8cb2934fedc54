"""Old forecasts and their inputs, after a result was corrected and a feature was edited."""

import pytest

from courtcast.serving.replaying import replay
from courtcast.warehouse.database import reading

BACKTEST, FIXTURES = 1, 3
PREDICTIONS = "from store.predictions order by run_id, model, match_id"


def inputs(home, run_id):
    return home.query(f"""
        select model, p_player1, features['player1_elo'] as elo, features['player1_wins_lately'] as wins_lately
        from analytics.prediction_inputs where run_id = {run_id} order by all
    """)


@pytest.mark.parametrize("run_id", [BACKTEST, FIXTURES])
def test_an_old_run_keeps_its_inputs_and_replays_to_the_same_numbers(before, after, run_id):
    assert len(inputs(before, run_id)) == before.value(
        f"select count(*) from store.predictions where run_id = {run_id}"
    )
    assert inputs(after, run_id).equals(inputs(before, run_id))
    with reading(after.warehouse) as connection:
        summary = replay(connection, run_id)
    assert summary.predictions.sum() == len(inputs(before, run_id))
    assert summary.largest_difference.max() < 1e-12


def test_the_stored_inputs_are_the_features_of_the_time(before, after):
    changed = """
        select
            count(*) filter (stored.features['player1_elo'] <> player1_elo) as elo,
            count(*) filter (stored.features['player1_wins_lately'] <> player1_wins_lately) as wins_lately
        from analytics.prediction_inputs as stored inner join features.match_features using (match_id) where run_id = 1
    """
    assert before.query(changed).iloc[0].tolist() == [0, 0]
    assert after.query(changed).iloc[0].min() > 100


def test_a_snapshot_records_its_version_cutoff_and_files(after):
    snapshots = after.query("from analytics.snapshots where tour = 'wta' order by taken_at, cutoff")
    first, last = snapshots.iloc[0], snapshots.iloc[-1]
    assert first.feature_version != last.feature_version
    assert first.cutoff == after.value("select min(match_date) from analytics.predictions where tour = 'wta'")
    old, new = ({file["file"]: file["sha256"] for file in row.input_files} for row in (first, last))
    assert old["files/sackmann/wta_matches_2022.csv"] in new.values()
    assert old["files/sackmann/wta_matches_2023.csv"] not in new.values()


def test_unchanged_rows_are_stored_once(after, home):
    count = "select count(*) from store.feature_rows"
    home.copy_of(after).run("train", "--models", "elo")
    assert home.value(count) == after.value(count)
    assert home.value("select count(*) from store.feature_states") == 3


def test_pruning_frees_inputs_and_keeps_every_prediction(after, home):
    home.copy_of(after).run("train", "--models", "elo,logistic,forest")
    home.run("prune", "--keep", "1")
    assert home.query(PREDICTIONS).equals(after.query(PREDICTIONS))
    assert home.value("select count(*) - count(distinct match_id) from store.feature_rows") == 0
    assert home.warehouse.stat().st_size < after.warehouse.stat().st_size
    assert "pruned" in home.run("replay", BACKTEST, status=1).stderr
    assert "forest" in home.run("predict", "--fixtures", "fixtures.csv", "--model", "forest").stdout

    comments = """
        select table_name, column_name, columns.comment, views.comment
        from duckdb_columns() as columns left join duckdb_views() as views on table_oid = view_oid
        where columns.schema_name = 'analytics' order by all
    """
    assert home.query(comments).equals(after.query(comments))
    for view in home.query(comments).table_name.unique():
        home.query(f"from analytics.{view} limit 1")
    assert home.warehouse.read_bytes()[8:20] == after.warehouse.read_bytes()[8:20]
