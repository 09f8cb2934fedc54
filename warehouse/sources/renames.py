"""Recognising loaded files in a folder that has been renamed or moved, even if they were edited on the way."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.discovery import Candidate
from courtcast.warehouse.sources.file_bytes import sha256_of
from courtcast.warehouse.sources.file_register import FileRegister
from courtcast.warehouse.sources.losses import TELLING_CELLS
from courtcast.warehouse.sources.planning import Job, Options, read

# Where a file was, and one of that name which is new.
_Pair = tuple[Path, Candidate]


def follow_renames(
    connection: DuckDBPyConnection, register: FileRegister, candidates: Sequence[Candidate], options: Options
) -> None:
    """A name proves nothing, since every folder has its 2024.csv. One file's bytes or rows vouch for the rest."""
    groups = _possible_moves(register, candidates)
    for is_same in (_has_same_bytes, _has_same_rows):
        for (old_folder, new_folder), pairs in groups.items():
            open_pairs = [(old, new) for old, new in pairs if register.at(old) and not register.at(new.resolved)]
            if any(is_same(connection, register, pair, options) for pair in open_pairs):
                register.move({old: new.resolved for old, new in open_pairs})
                if not old_folder.exists() and not all(new.is_named for _, new in open_pairs):
                    # Files that were deleted earlier go along, unless another now has the name.
                    left = [Path(seen.path) for seen in register.under(old_folder)]
                    moves = {old: new_folder / old.relative_to(old_folder) for old in left}
                    register.move({old: new for old, new in moves.items() if not new.exists()})


def _possible_moves(register: FileRegister, candidates: Sequence[Candidate]) -> dict[tuple[Path, Path], list[_Pair]]:
    known = {Path(seen.path) for seen in register.sightings}
    gone = defaultdict(list)
    for path in sorted(known):
        if not path.exists():
            gone[path.name].append(path)
    groups = defaultdict(list)
    for file in candidates:
        for old in gone[file.resolved.name] if file.resolved not in known else ():
            old_folder, new_folder = old.parent, file.resolved.parent
            while old_folder.name == new_folder.name and not old_folder.parent.exists():
                old_folder, new_folder = old_folder.parent, new_folder.parent
            groups[old_folder, new_folder].append((old, file))
    return groups


def _has_same_bytes(connection: DuckDBPyConnection, register: FileRegister, pair: _Pair, options: Options) -> bool:
    try:
        sha256 = sha256_of(pair[1].path)
    except CourtcastError:
        return False
    return any(content.sha256 == sha256 and content.row_count for _, content in register.at(pair[0]))


def _has_same_rows(connection: DuckDBPyConnection, register: FileRegister, pair: _Pair, options: Options) -> bool:
    """Whether most of a table's rows are still there, as they were written."""
    for seen, old in register.at(pair[0]):
        encoding = options.encoding or seen.stated_encoding
        try:
            tables = read(Job(pair[1], "", Options(encoding=encoding, mapping=options.mapping), []))
        except CourtcastError:
            return False
        cells = ", ".join(TELLING_CELLS[old.layout][:3])
        for table in () if isinstance(tables, str) else tables:
            if table.layout.name == old.layout:
                connection.register("new_rows", table.rows)
                [(shared,)] = connection.execute(f"""
                    select count(*) from (
                        select {cells} from raw.{old.layout} where file_id = {old.file_id}
                        intersect all select {cells} from new_rows
                    )
                """).fetchall()
                connection.unregister("new_rows")
                if shared and 2 * shared >= old.row_count:
                    return True
    return False
