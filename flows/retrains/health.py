"""What a retrain checks and reports, without stopping: the live record, freshness and drift."""

import logging
from datetime import date, timedelta

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.drift import population_stability
from courtcast.warehouse import snapshots
from courtcast.warehouse.builds import STALE_AFTER_DAYS
from courtcast.warehouse.feature_states import FeatureState

log = logging.getLogger("courtcast")

DRIFT_LIMIT = 0.5
RECENT_DAYS = 90
FEWEST_MATCHES = 200


def report_live_record(connection: DuckDBPyConnection) -> None:
    query = "select model, tour, matches, log_loss, is_outside from analytics.live_scores order by all"
    for model, tour, count, log_loss, is_outside in connection.execute(query).fetchall():
        mark = ", made outside" if is_outside else ""
        log.info("Live %s forecasts of `%s`%s: log-loss %.4f over %d matches", tour, model, mark, log_loss, count)


def check_health(connection: DuckDBPyConnection, state: FeatureState, today: date) -> pd.DataFrame:
    """Rows for `store.health_checks`."""
    checks: list[tuple[str, str, object, float, float]] = []
    for scope in state.scopes:
        rows = snapshots.training_rows(connection, snapshots.whole_history(connection, state, scope), False)
        if not len(rows):
            continue
        days = rows.matches["match_date"]
        checks.append(
            (scope.tour, "freshness", "days since the last result", (today - days.max().date()).days, STALE_AFTER_DAYS)
        )
        # Tennis is seasonal, so the last weeks are compared with the same weeks of the three years before.
        age = (days.max() - days) / timedelta(days=1)
        recent = rows.features[age < RECENT_DAYS]
        earlier = rows.features[(age % 365 < RECENT_DAYS) & age.between(365, 4 * 365 - 1)]
        if min(len(recent), len(earlier)) >= FEWEST_MATCHES:
            for name in recent.columns[~recent.columns.str.startswith("player2_")]:
                drift = population_stability(earlier[name].to_numpy(), recent[name].to_numpy())
                checks.append((scope.tour, "drift", name, drift, DRIFT_LIMIT))
    table = pd.DataFrame(checks, columns=["tour", "check_name", "subject", "value", "threshold"])
    table["is_healthy"] = table["value"] <= table["threshold"]
    for check in table[~table["is_healthy"]].itertuples():
        log.warning(
            "%s %s: %s is %.4g, above %g", check.tour, check.check_name, check.subject, check.value, check.threshold
        )
    return table
