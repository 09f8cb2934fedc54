"""Telling of the rows that a build could not use."""

from typing import Any

from duckdb import DuckDBPyConnection

_KINDS_LISTED = 8


def rejections(connection: DuckDBPyConnection, labels: list[str]) -> tuple[int, list[str]]:
    """How many rows of those files are no match at all, and an example of each of the commonest rejections."""
    rows = """
        select label as file, row_id % 100000000 as line, reason, is_set_aside
        from linking.unusable_rows inner join raw.files on row_id // 100000000 = file_id
        where list_contains(?, label)
    """
    return _summarised(connection, rows, ["", *labels])


def outside_rejections(connection: DuckDBPyConnection, table_name: str) -> list[str]:
    """The same examples, for a table of the user's."""
    rows = """
        select file, line, reason, false as is_set_aside
        from analytics.rejected_rows where layout = 'outside_rows' and source = ?
    """
    return _summarised(connection, rows, table_name)[1]


def _summarised(connection: DuckDBPyConnection, rows: str, parameter: Any) -> tuple[int, list[str]]:
    kinds = connection.execute(
        rf"""
        select count(*), is_set_aside, arg_min(concat(file, ' line ', line, ': ', reason), (file, line))
        from ({rows})
        group by is_set_aside, regexp_replace(reason, '(?s) \(.*', '') order by 1 desc, 3
        """,
        [parameter],
    ).fetchall()
    examples = [
        f"{'Set aside' if is_set_aside else 'Rejected'} {example}"
        + (f" (and {count - 1:,} like it)" if count > 1 else "")
        for count, is_set_aside, example in kinds[:_KINDS_LISTED]
    ]
    return sum(count for count, is_set_aside, _ in kinds if not is_set_aside), examples
