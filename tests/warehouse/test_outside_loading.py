"""Declaring and loading outside tables, up to where dbt takes over."""

from contextlib import nullcontext
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from courtcast.flows.builds.dbt_project_files import copy_project
from courtcast.flows.builds.outside_tables import loading_tables
from courtcast.warehouse.database import set_up
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.outside.loading import load_tables
from courtcast.warehouse.sources.discovery import find_files

SOUND = 'path = "t.csv"\nkey = "player"\nknown_at = "day"'


@pytest.fixture
def connection(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("player,day,x\nAda Quill,2024-01-01,1\n")
    declare(SOUND)
    set_up(connection := duckdb.connect(), Path("memory"))
    return connection


def declare(settings, name="notes"):
    Path("courtcast.toml").write_text(f"[tables.{name}]\n{settings}")


@pytest.mark.parametrize(
    ("settings", "text", "words"),
    [
        ('path = "t.csv"\nkey = "player"', None, "needs `known_at`.*could read the future"),
        ('path = "t.csv"\nknown_at = "day"', None, "needs a `key`"),
        (SOUND, "player,x\nAda Quill,1", "lacks one of the columns day, player.*when each row became known"),
        (SOUND, "player,day\nAda Quill,01/02/2024", 'dates = "day-first"'),
        (SOUND, "", "lacks one of the columns"),
        (SOUND.replace("t.csv", "u.csv"), None, "there is no file u.csv"),
        (SOUND.replace('path = "t.csv"', 'table = "t"'), None, r"tables.notes\]: .*does not exist"),
        (SOUND + '\ntypes = {y = "text"}', None, "`types` names y, but the columns are day, player, x"),
        (SOUND + '\nencoding = "klingon"', "player,day\nAdé,2024-01-01", "klingon"),
        (SOUND, "PAR1 cut short", "damaged Parquet"),
    ],
)
def test_a_refusal_names_its_cause(connection, settings, text, words):
    declare(settings)
    if text is not None:
        Path("t.csv").write_text(text, encoding="cp1252")
    with pytest.raises(CourtcastError, match=words):
        load_tables(connection)


def test_a_parquet_file_keeps_its_time_zones_and_refuses_lists(connection):
    rows = pd.DataFrame({"player": ["a"], "day": pd.Timestamp("2024-01-01 19:00", tz="America/New_York")})
    rows.to_parquet("t.csv")
    load_tables(connection)
    assert connection.sql("select known_at from raw.outside_rows").fetchall() == [("2024-01-01 19:00:00.000000-0500",)]
    rows.assign(sets=[[6, 4]]).to_parquet("t.csv")
    with pytest.raises(CourtcastError, match="the column sets holds list"):
        load_tables(connection)


def test_a_table_may_not_have_a_model_s_name(connection):
    declare(SOUND, "rankings")
    with pytest.raises(CourtcastError, match="a dbt model is called rankings"):
        copy_project(Path("copy"))


def test_it_is_loaded_once_and_outlives_its_file(connection):
    assert [load_tables(connection), load_tables(connection)] == [["notes"], []]
    assert find_files([Path("t.csv")]) == ([], [(Path("t.csv"), "an outside table, which `courtcast build` loads")])
    Path("t.csv").unlink()
    assert load_tables(connection) == [] and connection.sql("select player from raw.outside_rows").fetchall() == [
        ("Ada Quill",)
    ]


def test_simulated_rows_stay_out_of_a_real_warehouse(connection):
    pd.DataFrame({"player": list("abc"), "day": "2024-01-01", "Simulated": [True, False, None]}).to_csv("t.csv")
    load_tables(connection)
    assert connection.sql("select player from raw.outside_rows order by 1").fetchall() == [("b",), ("c",)]


@pytest.mark.parametrize(
    ("first_kept", "allows_removals", "is_refused"), [(25, False, False), (26, False, True), (99, True, False)]
)
def test_a_file_overwritten_with_later_rows_is_refused(connection, first_kept, allows_removals, is_refused):
    connection.execute("""
        create schema outside; create table outside.outside_notes_lines (x int);
        create table outside.notes as from range(100) as days (known_order);
        create schema analytics;
        create table analytics.rejected_rows (file text, line int, reason text, layout text, source text)
    """)
    draft = type("Draft", (), {"connection": connection})
    with (
        pytest.raises(CourtcastError, match="lose 26 of its 100") if is_refused else nullcontext(),
        loading_tables(draft, allows_removals),
    ):
        connection.execute(f"update outside.notes set known_order = known_order + {first_kept}")
