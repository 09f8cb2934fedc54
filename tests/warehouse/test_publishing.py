import os
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress

import duckdb
import pytest

from courtcast.warehouse.database import FORMAT_VERSION, reading, scalar
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.pruning import compact
from courtcast.warehouse.publishing import drafting
from courtcast.warehouse.sources.ingest import has_changes, ingest


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "courtcast.duckdb"
    with drafting(path) as draft:
        draft.connection.execute("create table notes as select 1 as number")
        draft.publish()
    return path


def total(path):
    with reading(path) as connection:
        return scalar(connection, "select sum(number) from notes")


def add_ten(path):
    with drafting(path) as draft:
        draft.connection.execute("insert into notes values (10)")
        draft.publish()


@contextmanager
def client(path, read_only):
    """Another process that holds the file open, and runs each statement that it is given."""
    script = (
        f"import duckdb, sys; c = duckdb.connect({str(path)!r}, read_only={read_only})\n"
        "for line in sys.stdin: print(c.execute(line).fetchall()[0][0], flush=True)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:

        def ask(sql):
            print(sql, file=process.stdin, flush=True)
            return int(process.stdout.readline())

        ask("select 1")
        yield ask
        process.kill()


def test_a_draft_that_fails_is_thrown_away(path):
    with pytest.raises(ZeroDivisionError), drafting(path) as draft:
        draft.connection.execute("insert into notes values (10)")
        raise ZeroDivisionError
    assert total(path) == 1
    assert not draft.path.exists()


def test_a_reader_and_a_writer_do_not_block_each_other(path):
    with client(path, read_only=True) as ask:
        assert total(path) == 1
        add_ten(path)
        assert ask("select sum(number) from notes") == 1
        assert total(path) == 11


def test_the_file_is_not_swapped_under_an_idle_client_that_may_write(path, monkeypatch):
    monkeypatch.setattr("courtcast.warehouse.publishing.SECONDS_TO_WAIT_FOR_A_CLIENT", 0.1)
    with client(path, read_only=False) as ask:
        assert total(path) == 1
        with pytest.raises(CourtcastError, match="open for writing"):
            add_ten(path)
        ask("insert into notes values (100)")
    add_ten(path)
    assert total(path) == 111


def test_publishing_waits_for_such_a_client_to_leave(path):
    with ExitStack() as stack:
        stack.enter_context(client(path, read_only=False))
        leaving = threading.Timer(1, stack.close)
        leaving.start()
        add_ten(path)
        leaving.join()
    assert total(path) == 11


def test_the_mode_and_owner_are_kept_also_by_compacting(path):
    path.chmod(0o640)
    with suppress(PermissionError):
        os.chown(path, 1234, 5678)
    before = path.stat()
    with drafting(path) as draft:
        compact(draft)
        draft.publish()
    after = path.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)
    assert after.st_ino != before.st_ino and total(path) == 1


@pytest.mark.parametrize(
    ("locked", "cause"), [("courtcast.duckdb", "duckdb is read-only"), (".", "folder .* is read-only")]
)
def test_a_read_only_file_or_folder_is_named_as_the_cause_and_can_still_be_read(path, locked, cause):
    (path.parent / locked).chmod(0o555)
    with pytest.raises(CourtcastError, match=cause):
        add_ten(path)
    assert total(path) == 1


@pytest.mark.parametrize(
    "made", ["table analytics.matches as select 1 as x", "view mine as select 1", "table store.format (version int)"]
)
def test_someone_else_s_database_is_not_taken_over(tmp_path, made):
    path = tmp_path / "mine.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute(f"create schema analytics; create schema store; create {made}")
    before = path.read_bytes()
    with pytest.raises(CourtcastError, match="did not make"), drafting(path) as draft:
        draft.publish()
    assert path.read_bytes() == before


def test_what_another_program_wrote_meanwhile_is_not_undone(path):
    with drafting(path) as draft:
        with client(path, read_only=False) as ask:
            ask("insert into notes values (100)")
        with pytest.raises(CourtcastError, match="Another program wrote"):
            draft.publish()
    # The killed client left its row in the write-ahead log alone.
    add_ten(path)
    assert total(path) == 111


def test_a_newer_format_is_refused_by_readers_and_writers(path):
    with duckdb.connect(path) as connection:
        connection.execute(f"update store.format set version = {FORMAT_VERSION + 1}")
    for attempt in (total, add_ten):
        with pytest.raises(CourtcastError, match="Upgrade courtcast"):
            attempt(path)


def test_a_plain_file_loaded_in_the_second_format_is_read_once_more(tmp_path, monkeypatch):
    path, club = tmp_path / "courtcast.duckdb", tmp_path / "club.csv"
    club.write_text("date,winner,loser,Series\n2024-03-04,Al,Bo,Slam\n")
    files_hash = "from store.loaded_files_hash"
    with monkeypatch.context() as patch:
        patch.setattr("courtcast.warehouse.database.FORMAT_VERSION", 2)
        with drafting(path) as draft:
            ingest(draft.connection, [club], mapping={"Series": ""})
            for column in ("column_mapping", "is_carried"):
                draft.connection.execute(f"alter table raw.files drop column {column}")
            draft.publish()
    with reading(path) as connection:
        assert has_changes(connection, [club])
        hash_before = scalar(connection, files_hash)
    with drafting(path) as draft:
        assert scalar(draft.connection, files_hash) == hash_before
        ingest(draft.connection, [club])
        assert draft.connection.execute("select winner, level from raw.plain_matches").fetchall() == [("Al", "Slam")]
        assert scalar(draft.connection, files_hash) != hash_before and not has_changes(draft.connection, [club])


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    path = tmp_path / "notes.duckdb"
    path.write_text("my notes\n" * 1000)
    with pytest.raises(CourtcastError, match="cannot be opened"):
        add_ten(path)
    assert path.read_text() == "my notes\n" * 1000
