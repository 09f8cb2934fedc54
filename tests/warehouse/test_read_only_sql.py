from contextlib import chdir

import duckdb
import pytest

import courtcast
from courtcast.warehouse.publishing import drafting


@pytest.fixture
def folder(home):
    with drafting(home.warehouse) as draft:
        draft.publish()
    (home.folder / "mine.csv").write_text("x\n7\n")
    with duckdb.connect(home.folder / "other.duckdb") as connection:
        connection.execute("create table notes as select 7 as x")
    with chdir(home.folder):
        yield home.folder


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    "statement",
    [
        "copy (select 1) to 'mine.csv'",
        "select 1; /* saved */ COPY (select 1) to 'new.csv'",
        "copy (pivot (select 'a' as name) on name) to 'mine.csv'",
        "explain analyze copy (select 1) to 'mine.csv'",
        "attach 'other.duckdb' as other (read_write); delete from other.notes",
        "attach 'other.duckdb' as other; insert into other.notes values (1)",
        "attach 'new.duckdb'",
        "export database 'export'",
        "pragma enable_profiling; set profiling_output = 'mine.csv'; select 1",
        "set log_query_path = 'mine.csv'; select 1",
        "from enable_logging(storage = 'file', storage_path = 'logs')",
        "create table mine as select 1",
        "insert into store.format values (9)",
    ],
)
def test_nothing_on_disk_can_be_changed(folder, statement):
    before = contents(folder)
    with pytest.raises(courtcast.CourtcastError, match="read-only"):
        courtcast.sql(statement)
    assert contents(folder) == before


@pytest.mark.parametrize(
    "statement",
    [
        "from 'mine.csv'",
        "-- it's mine\nattach 'other.duckdb' as other (read_only); from other.notes;",
        "create temp table mine as select 7 as x; from mine",
        "set variable x = 7; select getvariable('x')",
        "pivot (select 'a' as name, 7 as x) on name using max(x)",
        "select length('copy to')",
    ],
)
def test_reading_works(folder, statement):
    assert courtcast.sql(statement).iloc[0, 0] == 7


def test_the_command_describes_and_explains_but_does_not_copy(home, folder):
    assert "version" in home.run("sql", "explain select 1; pragma table_info('store.format')").stdout
    assert "--format csv" in home.run("sql", "copy (select 1) to 'mine.csv'", status=1).stderr
