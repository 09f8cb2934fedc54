"""The tables that commands end with."""

from duckdb import DuckDBPyConnection

from flows.tables import Table, query


def source_summary(connection: DuckDBPyConnection) -> Table:
    """What became of each source's match rows: read = new + linked + duplicate + rejected."""
    return query(
        connection,
        """
        with
            loaded as (
                select source, count(*) as files, sum(row_count) as read from raw.files
                where ends_with(layout, '_matches') group by source
            ),
            outcomes as (
                select source, role from linking.match_rows
                union all
                select source, 'rejected' from linking.unusable_rows
                inner join raw.files on row_id // 100000000 = file_id
                where ends_with(layout, '_matches')
            )
        select
            source, files, read,
            count(*) filter (role = 'new') as new,
            count(*) filter (role = 'linked') as linked,
            count(*) filter (role = 'duplicate') as duplicate,
            count(*) filter (role = 'rejected') as rejected
        from loaded left join outcomes using (source)
        group by source, files, read
        order by read desc
        """,
    )


def rejections(connection: DuckDBPyConnection, labels: list[str]) -> tuple[int, list[str]]:
    """How many rows of those files were rejected, and an example of each of the commonest reasons."""
    rows = connection.execute(
        r"""
        select count(*), arg_min(format('{} line {}: {}', label, row_id % 100000000, reason), (label, row_id))
        from linking.unusable_rows inner join raw.files on row_id // 100000000 = file_id
        where list_contains(?, label)
        group by regexp_replace(reason, ' \(.*', '') order by 1 desc, 2
        """,
        [["", *labels]],
    ).fetchall()
    examples = [
        f"Rejected {example}" + (f" (and {count - 1:,} like it)" if count > 1 else "")
        for count, example in rows[:5]
    ]
    return sum(count for count, _ in rows), examples


def leaderboard(connection: DuckDBPyConnection, run_id: int, slice_by: str = "all") -> Table:
    slices = "" if slice_by == "all" else f'slice as "{slice_by}",'
    return query(
        connection,
        f"""
        select
            tour, {slices} model, matches, log_loss, brier, accuracy, calibration_slope,
            gap_to_market, gap_to_market_low, gap_to_market_high
        from analytics.leaderboard where run_id = ? and slice_by = ?
        order by tour, slice, log_loss, model
        """,
        [run_id, slice_by],
    )
