"""The gate: inputs pass it before any training, and predictions before they are published."""

from collections.abc import Iterable
from itertools import chain

import duckdb

from expectations.checks import Check
from expectations.report import CheckResult, GateReport
from expectations.suites.draws import draw_checks
from expectations.suites.features import feature_checks
from expectations.suites.leaks import leak_checks
from expectations.suites.matches import match_checks
from expectations.suites.odds import odds_checks
from expectations.suites.predictions import prediction_checks
from expectations.suites.volume import volume_checks
from expectations.validation import validate
from warehouse.errors import CourtcastError

__all__ = ["CheckResult", "GateReport", "check_inputs", "check_predictions"]

INPUT_SUITES = (match_checks, volume_checks, draw_checks, odds_checks, feature_checks, leak_checks)


def check_inputs(connection: duckdb.DuckDBPyConnection) -> GateReport:
    """Check matches, odds and features. The connection may be read-only."""
    return _run(chain.from_iterable(suite(connection) for suite in INPUT_SUITES))


def check_predictions(connection: duckdb.DuckDBPyConnection, run_id: str | int) -> GateReport:
    """Check one run's rows of `store.predictions`."""
    return _run(prediction_checks(connection, run_id))


def _run(checks: Iterable[Check]) -> GateReport:
    try:
        return validate(checks)
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        cause = str(error).splitlines()[0]
        raise CourtcastError(
            f"The warehouse lacks a table or column that the checks need. Run `courtcast build`. ({cause})"
        ) from error
