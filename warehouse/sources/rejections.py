"""The rows that linking could not use."""

from duckdb import DuckDBPyConnection


def rejections(connection: DuckDBPyConnection, labels: list[str]) -> tuple[int, list[str]]:
    """How many rows of those files are no match at all, and an example of each of the commonest rejections."""
    rows = connection.execute(
        r"""
        select
            count(*), is_set_aside,
            arg_min(format('{} line {}: {}', label, row_id % 100000000, reason), (label, row_id))
        from linking.unusable_rows inner join raw.files on row_id // 100000000 = file_id
        where list_contains(?, label)
        group by is_set_aside, regexp_replace(reason, ' \(.*', '') order by 1 desc, 3
        """,
        [["", *labels]],
    ).fetchall()
    examples = [
        f"{'Set aside' if is_set_aside else 'Rejected'} {example}"
        + (f" (and {count - 1:,} like it)" if count > 1 else "")
        for count, is_set_aside, example in rows[:8]
    ]
    return sum(count for count, is_set_aside, _ in rows if not is_set_aside), examples
