"""A project that the first release wrote, with `make_project.py`, opens whole, serves, replays and retrains."""

import io
import json
import math
import tarfile
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import courtcast
from tests.conftest import Home

FIRST_FORECASTS, LATE_FORECASTS = 6, 8


def stored(home, tables=None):
    """Each stored table's columns, with its rows in them."""
    tables = tables or dict(
        home.query("""
            select table_schema || '.' || table_name, string_agg('"' || column_name || '"', ', ')
            from information_schema.columns natural join information_schema.tables
            where table_schema in ('raw', 'store') and table_type = 'BASE TABLE' and data_type <> 'BLOB' group by all
        """).to_numpy()
    )
    return tables, {
        table: set(home.query(f"select hash({columns}) from {table}").iloc[:, 0]) for table, columns in tables.items()
    }


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("released"))
    with tarfile.open(Path(__file__).with_name("format-2.tar.xz")) as archive:
        archive.extractall(home.folder, filter="data")
    assert home.value("select max(version) from store.format") == 2
    return home


def chances(home, *models):
    options = ["--fixtures", "fixtures.csv", "--no-store", "--format", "json"]
    return [json.loads(home.run("predict", *options, "--model", model).stdout)[0]["p_player1"] for model in models]


def test_it_opens_serves_replays_and_retrains_with_nothing_lost(project):
    tables, before = stored(project)
    assert all(before[f"store.{name}"] for name in ("models", "fixtures", "draw_forecasts", "bets", "importances"))
    assert "SIMULATED" in project.run("status").stdout
    released_chances = chances(project, "forest", "fundamental")
    assert all(0 < chance < 1 for chance in released_chances)
    assert "False" not in project.run("replay", 1).stdout
    [fold, *_] = courtcast.folds(1, warehouse=project.warehouse, features="elo")
    listed = pd.concat([fold.test[["match_id"]], pd.read_csv(project.folder / "fixtures.csv")], ignore_index=True)
    elos = courtcast.features(listed, project.warehouse, features="elo").player1_elo
    assert elos.notna().all() and list(elos[: len(fold.test)]) == list(fold.test.player1_elo)

    # The first write upgrades the format and the names inside stored models, and no more.
    project.run("simulate", "draw.txt", "--surface", "grass")
    assert project.value("select max(version) from store.format") > 2
    after = stored(project, tables)[1]
    assert [table for table in tables if not before[table] <= after[table]] == []
    models = project.query("select artifact from store.models union all select recipe from store.run_models").artifact
    schemas = [zipfile.ZipFile(io.BytesIO(model)).read("schema.json") for model in models]
    assert schemas and not any(b'"modeling.' in schema for schema in schemas)
    assert chances(project, "forest") == released_chances[:1]
    assert "analytics.bets" in project.run("bets", "--models", "fundamental").stderr

    views = ("predictions", "bets", "draw_forecasts", "prediction_inputs", "matches")
    counts = [project.value(f"select count(*) from analytics.{view}") for view in views]
    project.run("retrain", "files")
    assert [project.value(f"select count(*) from analytics.{view}") for view in views] == counts
    assert project.value("select count(*) from analytics.predictions where player1_won is null") == 0
    assert all(0 < chance < 1 for chance in chances(project, "xgboost"))
    versions = project.query("from analytics.feature_versions where feature = 'player1_elo' order by version_number")
    assert 1 in versions.run_ids[0] and "elo_history" in versions.sql[0] and versions.is_current.tolist()[-1]
    assert "False" not in project.run("replay", FIRST_FORECASTS).stdout

    # Its second forecast of one match was made after that result had been loaded.
    live = project.query("""
        select run_id, is_late, if(player1_won, p_player1, 1 - p_player1) as chance
        from analytics.predictions where split = 'live'
    """)
    assert list(live[live.is_late].run_id) == [LATE_FORECASTS]
    [first] = live[(live.run_id == FIRST_FORECASTS) & (live.chance < 0.5)].chance
    [second] = live[(live.run_id == LATE_FORECASTS) & ~live.is_late].chance
    assert project.value("select log_loss from analytics.live_scores") == pytest.approx(-math.log(first * second) / 2)
