"""From the paths that a user names to the files worth opening."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.outside.declarations import declared_tables

_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xls", ".xlsx")
_HIDDEN_PREFIXES = (".", "~$", "__MACOSX")


@dataclass(frozen=True)
class Candidate:
    """A file to try. One that the user named has to load; one found in a folder may be unrelated."""

    path: Path
    resolved: Path
    is_named: bool


def find_files(paths: Sequence[Path]) -> tuple[list[Candidate], list[tuple[Path, str]]]:
    """Each file once, and the files passed over with the reason."""
    candidates: dict[Path, Candidate] = {}
    skipped: dict[Path, str] = {}
    for path in paths:
        try:
            if path.is_file():
                candidates[path.resolve()] = Candidate(path, path.resolve(), is_named=True)
            elif path.is_dir():
                for found, reason in _walk(path, visited=set()):
                    if reason:
                        skipped[found] = reason
                    else:
                        candidates.setdefault(found.resolve(), Candidate(found, found.resolve(), False))
            else:
                problem = "is neither a file nor a folder" if path.exists() else "does not exist"
                raise CourtcastError(f"{path} {problem}. Name a results file or a folder of them.")
        except OSError as error:
            raise CourtcastError(
                f"{error.filename} cannot be read: {error.strerror}. Check the path and its permissions."
            ) from error
    for file in (file for table in declared_tables() for file in table.files()):
        if found_here := candidates.pop(file.resolve(), None):
            skipped[found_here.path] = "an outside table, which `courtcast build` loads"
    passed_over = [item for item in skipped.items() if Path(os.path.realpath(item[0])) not in candidates]
    return list(candidates.values()), passed_over


def words_in(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", name.lower()))


def _walk(folder: Path, visited: set[Path]) -> Iterator[tuple[Path, str | None]]:
    # Linked folders are followed, so a link to a parent must not loop.
    if folder.resolve() in visited:
        return
    visited.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if path.name.startswith(_HIDDEN_PREFIXES):
            yield path, "hidden or lock file"
        elif path.is_dir():
            yield from _walk(path, visited)
        elif not (path.is_file() and path.name.lower().removesuffix(".gz").endswith(_TABLE_SUFFIXES)):
            yield path, "not a CSV file or workbook"
        elif words_in(path.name) & {"singles", "doubles"} == {"doubles"}:
            yield path, "doubles matches"
        else:
            yield path, None
