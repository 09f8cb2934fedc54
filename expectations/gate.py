"""The gate: inputs pass its checkpoint before any training, and predictions before they are published."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import duckdb

from courtcast.expectations.checkpoint import run_checkpoint
from courtcast.expectations.own_suites import own_suite
from courtcast.expectations.report import GateReport
from courtcast.expectations.suite import Suite
from courtcast.expectations.suites.draws import draw_suites
from courtcast.expectations.suites.features import feature_suites
from courtcast.expectations.suites.leaks import leak_suites
from courtcast.expectations.suites.matches import match_suites
from courtcast.expectations.suites.odds import odds_suites
from courtcast.expectations.suites.predictions import prediction_suites
from courtcast.expectations.suites.volume import volume_suites
from courtcast.warehouse.errors import CourtcastError

INPUT_SUITES = (match_suites, volume_suites, draw_suites, odds_suites, feature_suites, leak_suites)


def check_inputs(
    connection: duckdb.DuckDBPyConnection, work_folder: Path, own_files: Sequence[Path] = ()
) -> GateReport:
    """Check matches, odds and features, and run the user's suites. The connection may be read-only."""
    ours = (suite for suites in INPUT_SUITES for suite in suites(connection))
    own = (own_suite(connection, file, number) for number, file in enumerate(own_files, 1) if file.name[0] != "_")
    return _run(chain(ours, own), work_folder, "inputs")


def check_predictions(connection: duckdb.DuckDBPyConnection, work_folder: Path, run_id: int) -> GateReport:
    """Check one run's rows of `store.predictions`."""
    return _run(prediction_suites(connection, run_id), work_folder, "predictions")


def _run(suites: Iterable[Suite], work_folder: Path, subject: str) -> GateReport:
    try:
        return run_checkpoint(list(suites), work_folder / "gate" / subject)
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        cause = str(error).splitlines()[0]
        raise CourtcastError(
            f"The warehouse lacks a table or column that the checks need. Run `courtcast build`. ({cause})"
        ) from error
