"""Which files have to be read, and reading them. Nothing here writes.

The readers are imported only once a file has to be parsed, so a run with nothing new starts quickly.
"""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.discovery import Candidate, words_in
from courtcast.warehouse.sources.file_bytes import DamagedFileError, sha256_of
from courtcast.warehouse.sources.file_register import Content, FileRegister, Sighting
from courtcast.warehouse.sources.headers import DoublesFileError, NothingToLoadError
from courtcast.warehouse.sources.layouts import LAYOUTS_BY_NAME, layouts_with
from courtcast.warehouse.sources.report import FileResult, Outcome
from courtcast.warehouse.sources.tours import folder_tour, takes_tour, tour_among

if TYPE_CHECKING:
    from courtcast.warehouse.sources.tables import SourceTable

NO_ROWS_YET = "no rows yet"
UNREADABLE = "it cannot be read"
_READER_THREADS = 2
_FILES_READ_AHEAD = 16


@dataclass(frozen=True)
class Options:
    """What the user has said about the files. See `ingest`."""

    tour: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)

    def recorded_mapping(self, source: str, sheet: str | None) -> str | None:
        """A mapping bears on plain files, and on workbooks, whose other sheets may be plain."""
        return json.dumps(dict(self.mapping), ensure_ascii=False) if source == "plain" or sheet is not None else None


@dataclass(frozen=True)
class Job:
    """A file that has to be parsed. Its `options` include those stated for its earlier versions."""

    file: Candidate
    sha256: str
    options: Options
    earlier: list[Content]


def plan(candidates: list[Candidate], register: FileRegister, options: Options) -> tuple[list[Job], list[FileResult]]:
    """The files to parse, and the results of those that are already loaded as asked."""
    jobs, unchanged = [], []
    for file in candidates:
        earlier = register.at(file.resolved)
        try:
            sha256 = sha256_of(file.path)
        except DamagedFileError:
            sha256 = ""  # `read` meets it too, and knows whether it matters.
        same = [(seen, content) for seen, content in earlier if content.sha256 == sha256]
        if same and not any(_is_corrected(*pair, options) for pair in same):
            for seen, content in same:
                is_main = register.main_sighting(content.file_id) == seen
                unchanged.append(file_result(file, seen.label, content, "unchanged" if is_main else "copy"))
        else:
            # What was stated once holds for the file's later versions and for its copies.
            known = [seen for seen, _ in earlier + register.with_hash(sha256)]
            remembered = replace(
                options,
                date_order=options.date_order or next(filter(None, (seen.stated_date_order for seen in known)), None),
                encoding=options.encoding or next(filter(None, (seen.stated_encoding for seen in known)), None),
            )
            jobs.append(Job(file, sha256, remembered, [content for _, content in earlier]))
    # Files that show their tour go first, so that a copy under another name can take it from them.
    jobs.sort(key=lambda job: (not tour_among(words_in(job.file.path.name)), not folder_tour(job.file.path)))
    return jobs, unchanged


def file_result(file: Candidate, label: str, content: Content, outcome: Outcome) -> FileResult:
    return FileResult(
        file.path, label, content.source, content.layout, content.tour, outcome, content.row_count, file.is_named
    )


def read(job: Job) -> list[SourceTable] | str:
    """The file's tables, or the reason to skip it."""
    from courtcast.warehouse.sources.id_style import with_layout_of_its_ids
    from courtcast.warehouse.sources.tables import read_tables

    try:
        tables = read_tables(job.file.path, layouts_with(job.options.mapping), job.options.encoding)
        # Emptying a loaded file down to its header is how its rows are withdrawn.
        if not job.earlier and not any(table.row_count for table in tables):
            if tables[0].layout.source != "plain":
                return NO_ROWS_YET  # A source's new season.
            raise NothingToLoadError(str(job.file.path), "no rows under the header", "Add rows, or leave it out.")
    except (NothingToLoadError, DamagedFileError) as error:
        if any(old.row_count for old in job.earlier) and all(old.sha256 != job.sha256 for old in job.earlier):
            raise CourtcastError(f"{error}\nThe rows that were loaded from it are kept.") from error
        if job.file.is_named and not isinstance(error, DoublesFileError):
            raise
        if isinstance(error, DamagedFileError):
            return f"{UNREADABLE}. {error}"
        return error.reason + ("; its earlier rows are kept" if job.earlier else "")
    return [with_layout_of_its_ids(table) for table in tables]


def read_ahead(jobs: list[Job]) -> Iterator[tuple[Job, list[SourceTable] | str]]:
    """Parse in threads, in order, and only a few files ahead so that memory stays flat."""
    with ThreadPoolExecutor(_READER_THREADS) as pool:
        reading: deque[Future[list[SourceTable] | str]] = deque(
            pool.submit(read, job) for job in jobs[:_FILES_READ_AHEAD]
        )
        for position, job in enumerate(jobs, _FILES_READ_AHEAD):
            if position < len(jobs):
                reading.append(pool.submit(read, jobs[position]))
            yield job, reading.popleft().result()


def _is_corrected(seen: Sighting, content: Content, options: Options) -> bool:
    tour_is_open = takes_tour(LAYOUTS_BY_NAME[content.layout]) and not seen.states_tour
    return (
        (tour_is_open and options.tour not in (None, content.tour))
        or (bool(content.date_order) and options.date_order not in (None, seen.stated_date_order))
        or options.encoding not in (None, seen.stated_encoding)
        or content.column_mapping != options.recorded_mapping(content.source, content.sheet)
    )
