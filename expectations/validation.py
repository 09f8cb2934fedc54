"""Runs checks through Great Expectations, in memory."""

from collections.abc import Iterable

import great_expectations as gx
import pandas as pd
from great_expectations.core import ExpectationValidationResult
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from expectations.checks import EXAMPLE_COUNT, Check
from expectations.report import CheckResult, GateReport
from warehouse.errors import CourtcastError


def validate(checks: Iterable[Check]) -> GateReport:
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=ProgressBarsConfig(globally=False),
    )
    context = gx.get_context(project_config=config, mode="ephemeral")
    asset = context.data_sources.add_pandas("warehouse").add_dataframe_asset("summary")
    batches = asset.add_batch_definition_whole_dataframe("whole")
    results = []
    for check in checks:
        batch = batches.get_batch({"dataframe": check.frame})
        outcome = batch.validate(check.expectation, result_format="COMPLETE")
        _raise_if_not_evaluated(check, outcome)
        results.append(_result(check, outcome))
    return GateReport(tuple(results))


def _raise_if_not_evaluated(check: Check, outcome: ExpectationValidationResult) -> None:
    # An error inside an expectation comes back as an ordinary failure, which would blame the data.
    info = outcome.exception_info or {}
    for entry in [info] if "raised_exception" in info else info.values():
        if entry["raised_exception"]:
            raise CourtcastError(
                f"Could not check {check.table_name}, column {check.column_name}: {entry['exception_message']}"
            )


def _result(check: Check, outcome: ExpectationValidationResult) -> CheckResult:
    success = bool(outcome.success)
    # Table-level expectations list no rows: their whole frame is at fault.
    failing = check.frame.loc[outcome.result.get("unexpected_index_list", slice(None))]
    examples = []
    if not success:
        examples.append(failing.head(EXAMPLE_COUNT))
        if check.source_rows:
            examples.append(check.source_rows(failing.iloc[0]))
    return CheckResult(
        table_name=check.table_name,
        # A check that spans many columns has one row for each, and the worst comes first.
        column_name=check.column_name if success else failing.iloc[0].get("column_name", check.column_name),
        expectation=check.sentence,
        success=success,
        observed=check.describe(failing),
        examples="\nFor example:\n".join(map(_as_text, examples)),
    )


def _as_text(rows: pd.DataFrame) -> str:
    cells = rows.astype(object).map(lambda value: f"{value:.6g}" if isinstance(value, float) else str(value))
    return cells.mask(rows.isna(), "-").to_string(index=False)
