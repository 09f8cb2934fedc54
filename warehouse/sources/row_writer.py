"""Writing rows to `raw` in large batches, which DuckDB stores without passing them through its log."""

from collections import defaultdict

import pyarrow as pa
from duckdb import DuckDBPyConnection

from courtcast.warehouse.sources.tables import SourceTable

_BATCH_ROWS = 250_000


class RowWriter:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._pending: dict[str, list[pa.Table]] = defaultdict(list)

    def add(self, file_id: int, table: SourceTable) -> None:
        self._queue(table.layout.name, file_id, table.rows)
        if table.unreadable:
            self._queue("unreadable_lines", file_id, pa.Table.from_pylist(list(map(vars, table.unreadable))))

    def flush(self) -> None:
        for name in list(self._pending):
            self._insert(name)

    def _queue(self, name: str, file_id: int, rows: pa.Table) -> None:
        file_ids = pa.repeat(pa.scalar(file_id, pa.int32()), rows.num_rows)
        self._pending[name].append(rows.append_column("file_id", file_ids))
        if sum(pending.num_rows for pending in self._pending[name]) >= _BATCH_ROWS:
            self._insert(name)

    def _insert(self, name: str) -> None:
        # DuckDB appends one long chunk faster than many short ones.
        self._connection.register("new_rows", pa.concat_tables(self._pending.pop(name)).combine_chunks())
        self._connection.execute(f"insert into raw.{name} by name from new_rows")
        self._connection.unregister("new_rows")
