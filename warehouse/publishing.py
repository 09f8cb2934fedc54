"""Write, audit, publish: a command changes a copy of the warehouse, which then replaces it in one step."""

import logging
import os
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout

from courtcast.warehouse.database import connect, is_lock_conflict, not_a_warehouse, reading, require_file, set_up
from courtcast.warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")

_SCHEMAS = (
    "raw",
    "store",
    "seeds",
    "staging",
    "linking",
    "core",
    "history",
    "features",
    "serving",
    "lineage",
    "analytics",
)
SECONDS_TO_WAIT_FOR_A_CLIENT = 20


class Draft:
    """The working copy. Nothing done to it is visible until `publish`.

    It is made in the background, so a quick command can do its reading from the published file meanwhile.
    """

    def __init__(self, published: Path) -> None:
        self.published = published
        self.work_folder = work_folder(published)
        # DuckDB and dbt name the catalog after the file, and disagree about names with dots.
        self.path = self.work_folder / "draft" / "courtcast.duckdb"
        self._connection: DuckDBPyConnection | None = None
        self._copied_from: tuple[int, ...] | None = None
        self._copier = ThreadPoolExecutor(1)
        self._copying: Future[object] | None = None
        self._flushing: Future[None] | None = None

    @property
    def connection(self) -> DuckDBPyConnection:
        if self._connection is None:
            if self._copying is not None:
                self._copying.result()
            try:
                self._connection = connect(self.path)
            except duckdb.Error as error:
                raise not_a_warehouse(self.published, error) from error
            set_up(self._connection, self.published)
        return self._connection

    def close(self) -> None:
        """Release the file, so that another process can open it."""
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()

    def begin(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)
        # Private, since the warehouse may be.
        self.path.parent.mkdir(0o700, parents=True)
        self._absorb_log()
        self._copied_from = fingerprint(self.published)
        if self._copied_from is not None:
            self._copying = self._copier.submit(shutil.copyfile, self.published, self.path)
            # With the bulk on disk already, publishing has only the changes to wait for.
            self._flushing = self._copier.submit(_flush, self.path)

    def publish(self) -> None:
        self.connection.execute("checkpoint")
        self.close()
        if _log_of(self.path).exists():
            raise CourtcastError(f"The new warehouse could not be written out. Is the disk of {self.path} full?")
        if self._flushing is not None:
            self._flushing.result()
        _flush(self.path)
        with _keeping_writers_out(self.published) if self.published.exists() else nullcontext():
            if fingerprint(self.published) != self._copied_from or _log_of(self.published).exists():
                raise CourtcastError(
                    f"Another program wrote to {self.published} meanwhile, and publishing would undo that. "
                    "Close it, or have it open the file read-only, and run the command again."
                )
            if self._copied_from is not None:
                _copy_access(self.published, self.path)
            self.path.replace(self.published)

    def discard(self) -> None:
        try:
            self.close()
        finally:
            self._copier.shutdown()
            shutil.rmtree(self.path.parent, ignore_errors=True)

    def _absorb_log(self) -> None:
        """A copy made without the write-ahead log would silently lose the rows in it."""
        if not _log_of(self.published).exists():
            return
        try:
            with connect(self.published) as connection:
                connection.execute("checkpoint")
        except duckdb.Error as error:
            if is_lock_conflict(error):
                raise CourtcastError(
                    f"Another program is writing to {self.published}. Close it and run the command again."
                ) from error
            raise not_a_warehouse(self.published, error) from error


@contextmanager
def drafting(path: Path) -> Iterator[Draft]:
    """Wait for other writers, then yield a working copy. Unless it is published, it is thrown away."""
    make_work_folder(path)
    draft = Draft(path.resolve())
    lock = FileLock(draft.work_folder / "writer.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.info("Waiting for another courtcast command to finish writing to %s", path)
        lock.acquire()
    try:
        draft.begin()
        yield draft
    finally:
        try:
            draft.discard()
        finally:
            lock.release()


@contextmanager
def reading_and_drafting(path: Path, will_write: bool) -> Iterator[tuple[DuckDBPyConnection, Draft | None]]:
    """For a command that reads much and adds a few rows: the copy is made while it reads the published file."""
    require_file(path)
    with drafting(path) if will_write else nullcontext() as draft, reading(path) as connection:
        yield connection, draft


def work_folder(published: Path) -> Path:
    """Beside the warehouse, because a file is replaced in one step only within its own file system."""
    return published.resolve().parent / ".courtcast" / published.resolve().name


def make_work_folder(path: Path) -> Path:
    """Refuse a warehouse that could not be written, before anything is made beside it."""
    published, folder = path.resolve(), work_folder(path)
    if published.is_dir():
        raise CourtcastError(f"{path} is a folder. The warehouse is a file, such as courtcast.duckdb.")
    if published.name.partition(".")[0].lower() in _SCHEMAS:
        raise CourtcastError(f"DuckDB would confuse {path} with the schema of that name. Give the file another name.")
    _require_writable(published, folder)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _require_writable(published: Path, work: Path) -> None:
    if published.exists():
        require_file(published)
        if not _is_writable(published):
            raise CourtcastError(
                f"{published} is read-only, and this command writes to it. Allow writing (chmod u+w), or copy it."
            )
    for folder in (published.parent, work):
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        if not _is_writable(nearest):
            raise CourtcastError(
                f"The folder {nearest} is read-only, and this command makes the new warehouse there. "
                "Allow writing, or put the warehouse elsewhere with --warehouse."
            )


def _is_writable(path: Path) -> bool:
    """Root may write anywhere, but is held to the mode too."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


@contextmanager
def _keeping_writers_out(published: Path) -> Iterator[None]:
    """A client that has the file open for writing would go on writing to the old one, and lose it all.

    DuckDB grants a reader its lock only while there is no writer, and no writer gets in while it is held.
    """
    deadline, has_waited = time.monotonic() + SECONDS_TO_WAIT_FOR_A_CLIENT, False
    with duckdb.connect() as holder:
        while True:
            try:
                holder.execute("attach '{}' as published (read_only)".format(str(published).replace("'", "''")))
                break
            except duckdb.Error as error:
                if not is_lock_conflict(error):
                    raise not_a_warehouse(published, error) from error
                if time.monotonic() > deadline:
                    raise CourtcastError(
                        f"Another program has {published} open for writing, so nothing was published. "
                        f"Close it, or have it open the file read-only, and run the command again.\n{error}"
                    ) from error
            if not has_waited:
                log.info("Waiting for another program to close %s, which it has open for writing", published)
            has_waited = True
            time.sleep(0.02)
        yield


def _copy_access(old: Path, new: Path) -> None:
    """The mode, access lists, group and owner. Only root may give a file away."""
    status = old.stat()
    for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
        with suppress(PermissionError):
            os.chown(new, owner, group)
    shutil.copystat(old, new)
    os.utime(new)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _log_of(database: Path) -> Path:
    return database.with_name(database.name + ".wal")


def fingerprint(path: Path) -> tuple[int, ...] | None:
    if not path.exists():
        return None
    status = path.stat()
    return (status.st_ino, status.st_size, status.st_mtime_ns)
