"""A project keeps to its own files wherever it goes, and says when a folder of them is missing."""

import shutil
from datetime import date
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from courtcast.cli.main import courtcast
from courtcast.flows.retrains import changes
from courtcast.status import survey
from courtcast.warehouse.database import reading
from courtcast.warehouse.sources.watching import watchlist

WAREHOUSE = Path("courtcast.duckdb")
RESULTS = "date,winner,loser\n" + "".join(f"2024-05-{day},Ada Quill,Bea Marsh\n" for day in range(11, 21))


def invoke(*arguments):
    return CliRunner().invoke(courtcast, arguments)


def load(*arguments):
    result = invoke("ingest", "--no-link", *arguments)
    with reading(WAREHOUSE) as connection:
        return result.exit_code, connection.execute("select count(*) from raw.plain_matches").fetchall()[0][0]


def watched():
    with reading(WAREHOUSE) as connection:
        return watchlist(connection, WAREHOUSE).present


def file_problems():
    return [state for subject, state, remedy in survey(WAREHOUSE, date(2024, 6, 1)) if subject == "Files" and remedy]


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "first" / "data").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "first")
    Path("data/2024.csv").write_text(RESULTS)
    assert load("data") == (0, 10)
    return Path.cwd()


def as_released():
    with duckdb.connect(WAREHOUSE) as connection:
        connection.execute("""
            drop table store.home; drop table store.result_arrivals; drop table store.early_issues;
            drop table store.card_prices; drop table store.placed_bets; drop table store.aliases;
            drop table store.typed_rows; drop view store.plain_row_keys;
            create or replace view store.loaded_files_hash as select '' as files_hash;
            alter table store.fixtures drop column starts_at; alter table store.fixtures drop column has_round;
            drop table raw.outside_files; drop table raw.outside_rows; alter table store.scores drop column is_outside;
            alter table store.predictions drop column is_outside; alter table store.feature_versions drop lineages;
            delete from store.format where version >= 3;
            alter table raw.file_paths drop column stated_encoding
        """)
    shutil.rmtree(".courtcast")


@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.parametrize("transfer", [shutil.copytree, shutil.move])
def test_a_moved_or_copied_project_reads_its_own_files(project, monkeypatch, transfer, is_released):
    if is_released:
        as_released()
    monkeypatch.chdir(transfer(project, project.with_name("second")))
    assert (watched(), file_problems()) == ([Path.cwd() / "data"], [])
    Path("data/2024.csv").write_text(RESULTS + "2024-05-21,Ada Quill,Bea Marsh\n")
    assert file_problems() == ["changed since they were loaded: 2024.csv"]
    assert load("data") == (0, 11) and watched() == [Path.cwd() / "data"]


def test_a_copy_without_its_data_does_not_fall_back_on_the_original(project, monkeypatch):
    monkeypatch.chdir(shutil.copytree(project, project.with_name("second")))
    Path("data").rename("tennis")
    assert (watched(), file_problems()) == ([], [f"a watched folder is missing: {Path.cwd() / 'data'}"])
    assert load("tennis") == (0, 10) and file_problems() == []


@pytest.mark.parametrize("is_released", [False, True])
def test_a_warehouse_moved_alone_keeps_its_files(project, monkeypatch, is_released):
    if is_released:
        as_released()
    (other := project.with_name("second")).joinpath("data").mkdir(parents=True)
    (other / "data" / "2024.csv").write_text("a namesake")
    WAREHOUSE.rename(other / WAREHOUSE)
    monkeypatch.chdir(other)
    assert (watched(), file_problems()) == ([project / "data"], [])


def test_a_missing_folder_fails_a_retrain_until_it_is_unwatched(project, monkeypatch):
    monkeypatch.setattr(changes, "stage_reached", lambda connection: "all")
    monkeypatch.setattr(changes, "is_checked", lambda connection: True)
    monkeypatch.setattr(changes.builds, "is_trained", lambda connection: True)
    shutil.rmtree("data")
    assert "A watched folder is missing" in str(invoke("retrain").exception)
    assert "is not watched" in str(invoke("retrain", "--unwatch", "other").exception)
    assert invoke("retrain", "--unwatch", "data").exit_code == 0 and file_problems() == []


def test_a_refused_file_changes_nothing_and_needs_attention_until_the_user_insists(project):
    Path("data/2024.csv").write_text(RESULTS[:49])
    assert load("data") == (1, 10) and file_problems() == ["changed since they were loaded: 2024.csv"]
    assert load("data", "--allow-removals") == (0, 1) and file_problems() == []
