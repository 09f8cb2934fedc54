"""The tables that commands end with."""

from duckdb import DuckDBPyConnection

from courtcast.serving.tables import Table, query
from courtcast.warehouse.database import scalar

FUTURE_WARNING = "TRAINS ON THE FUTURE: these models also learnt from later matches, so this is no forecast record."
_GAP = """
    matches, gap, gap_low, gap_high,
    case when gap_high < 0 then 'better' when gap_low > 0 then 'worse' else 'no clear difference' end as verdict
"""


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
                select source, role from linking.match_rows anti join linking.unusable_rows using (row_id)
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


def leaderboard(connection: DuckDBPyConnection, run_id: int, slice_by: str = "all") -> Table:
    slices = "" if slice_by == "all" else f'slice as "{slice_by}",'
    has_outside = scalar(connection, "select bool_or(is_outside) from store.scores where run_id = ?", [run_id])
    outside = ", is_outside" if has_outside else ""
    return query(
        connection,
        f"""
        select
            tour, {slices} model, matches, log_loss, brier, accuracy, calibration_slope,
            gap_to_market, gap_to_market_low, gap_to_market_high, gap_to_pinnacle{outside}
        from analytics.leaderboard where run_id = ? and slice_by = ?
        order by tour, slice, log_loss, model
        """,
        [run_id, slice_by],
    )


def beyond_the_market(connection: DuckDBPyConnection, run_id: int) -> list[str]:
    """How much of `blend`'s gain is new information, and not just a better reading of the prices."""
    rows = connection.execute(
        """
        select tour, gap, gap_low, gap_high from analytics.comparisons
        where run_id = ? and slice_by = 'all' and model = 'blend' and reference = 'market_recalibrated' order by tour
        """,
        [run_id],
    ).fetchall()
    return [
        f"{tour}: blend against the recalibrated market: {gap:+.4f} (95% interval {low:+.4f} to {high:+.4f})"
        for tour, gap, low, high in rows
    ]


def comparisons(
    connection: DuckDBPyConnection, run_id: int, slice_by: str, references: list[str], model: str | None = None
) -> Table:
    """Each model against those references, and `model` against all; a trial, `logistic+x`, against its original."""
    slices = "" if slice_by == "all" else f'slice as "{slice_by}",'
    return query(
        connection,
        f"""
        select
            tour, {slices} model, reference, {_GAP}
        from analytics.comparisons
        where run_id = ? and slice_by = ? and (
            list_contains(?, reference) or starts_with(model, reference || '+') or model = ?
        )
        order by tour, slice, reference, gap
        """,
        [run_id, slice_by, ["", *references], model],
    )


def version_gaps(connection: DuckDBPyConnection, run_id: int) -> Table:
    return query(
        connection,
        f"""
        select
            tour, regexp_replace(model, '@\\w+$', '') as model, split_part(model, '@', -1) as version,
            split_part(reference, '@', -1) as against, {_GAP}
        from analytics.comparisons where run_id = ? and slice_by = 'all' order by tour = 'all', 1, 2
        """,
        [run_id],
    )


def version_verdict(gaps: Table) -> str:
    """By the last row, which is of the models' mean forecast on every tour."""
    *_, gap, low, high, verdict = gaps.rows[-1]
    answers = {"better": "The new version beats the old", "worse": "The old version beats the new"}
    answer = answers.get(verdict, "These matches cannot tell the versions apart")
    return f"{answer}: log-loss {gap:+.4f} (95% interval {low:+.4f} to {high:+.4f})."


def trained_models(connection: DuckDBPyConnection, run_id: int) -> Table:
    columns = "tour, model, training_matches, trained_through, is_promoted, verdict"
    return query(connection, f"select {columns} from analytics.models where run_id = ? order by 1, 2", [run_id])


def feature_list(connection: DuckDBPyConnection, pattern: str) -> Table:
    """A pair of columns is listed once, under the name that models use for it."""
    return query(
        connection,
        """
        with coverage as (
            unpivot (select count(columns(* exclude (match_id))) from features.match_features)
            on columns(*) into name column_name value known_count
        )
        select
            regexp_replace(feature, '^player1_', '') as feature,
            starts_with(feature, 'player1_') as per_player,
            version,
            known_count / (select count(*) from features.match_features) as coverage,
            description,
            array_to_string(lineage, ' > ') as lineage
        from analytics.features inner join coverage on feature = lower(column_name)
        where not starts_with(feature, 'player2_') and contains(feature, lower(?))
        order by model, 1
        """,
        [pattern],
    )
