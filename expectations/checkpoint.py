"""The Great Expectations checkpoint that runs the suites, and writes their Data Docs."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import great_expectations as gx
import pandas as pd
from great_expectations.core import ExpectationValidationResult
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)
from great_expectations.expectations.metadata_types import FailureSeverity

from courtcast.expectations.data_docs import escape_results, make_self_contained, site_in
from courtcast.expectations.report import CheckResult, GateReport
from courtcast.expectations.suite import EXAMPLE_COUNT, Suite
from courtcast.warehouse.errors import CourtcastError


def run_checkpoint(suites: Sequence[Suite], folder: Path) -> GateReport:
    """`folder` gets each suite's frame as a Parquet file, and the Data Docs, in place of the last run's."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(0o700, parents=True)  # The warehouse may be private.
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        data_docs_sites={"gate": site_in(folder)},
        progress_bars=ProgressBarsConfig(globally=False),
    )
    context = gx.get_context(project_config=config, mode="ephemeral")
    source, definitions = context.data_sources.add_pandas("warehouse"), []
    for suite in filter(lambda suite: suite.expectations, suites):
        suite.frame.to_parquet(file := folder / f"{suite.name}.parquet")
        source.add_parquet_asset(suite.name, file)
        batch = source.get_asset(suite.name).add_batch_definition_whole_dataframe("reduced")
        named = context.suites.add(gx.ExpectationSuite(suite.name, expectations=suite.expectations))
        definition = gx.ValidationDefinition(name=suite.name, data=batch, suite=named)
        definitions.append(context.validation_definitions.add(definition))
    checkpoint = gx.Checkpoint(
        name="gate",
        validation_definitions=definitions,
        result_format="SUMMARY",
    )
    outcomes = {
        (of_suite.suite_name, outcome.expectation_config.meta["position"]): outcome
        for of_suite in context.checkpoints.add(checkpoint)
        .run(run_id=gx.RunIdentifier(folder.name))
        .run_results.values()
        for outcome in of_suite.results
        if outcome.expectation_config
    }
    escape_results(context)
    # Once, since the checkpoint's own action would compile the templates again for each suite.
    context.build_data_docs()
    results = [
        _result(suite, position, outcomes[suite.name, position])
        for suite in suites
        for position in range(len(suite.expectations))
    ]
    return GateReport(folder.name, tuple(results), make_self_contained(folder).as_uri())


def _result(suite: Suite, position: int, outcome: ExpectationValidationResult) -> CheckResult:
    expectation = suite.expectations[position]
    meta = expectation.meta or {}
    # An error inside an expectation comes back as an ordinary failure, which would blame the data.
    info = outcome.exception_info or {}
    for entry in [info] if "raised_exception" in info else info.values():
        if entry["raised_exception"]:
            raise CourtcastError(
                f"Could not check {suite.table_name}, column {meta['about']}: {entry['exception_message']}"
            )
    failing, examples = suite.frame.loc[outcome.result.get("partial_unexpected_index_list", [])], []
    if len(failing):
        examples.append(failing[list(dict.fromkeys([*suite.keys, *meta["show"]]))].head(EXAMPLE_COUNT))
        if suite.find_examples:
            examples.append(suite.find_examples(failing.iloc[0]))
    return CheckResult(
        table_name=suite.table_name,
        # A suite that spans many columns has a row for each, and the worst comes first.
        column_name=failing.iloc[0].get("column_name", meta["about"]) if len(failing) else meta["about"],
        expectation=str(expectation.description),
        success=bool(outcome.success),
        observed=suite.describe(position, outcome),
        examples="\nFor example:\n".join(map(_as_text, examples)),
        is_critical=expectation.severity == FailureSeverity.CRITICAL,
    )


def _as_text(rows: pd.DataFrame) -> str:
    cells = rows.astype(object).map(lambda value: f"{value:.6g}" if isinstance(value, float) else str(value))
    return cells.mask(rows.isna(), "-").to_string(index=False)
