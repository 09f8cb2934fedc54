"""The steps that several flows share. They change the draft, so none is cached."""

import logging
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from prefect import Task, task
from prefect.artifacts import create_table_artifact
from prefect.cache_policies import NO_CACHE
from prefect.context import FlowRunContext
from prefect.logging.handlers import APILogHandler

from courtcast.expectations.report import GateReport
from courtcast.flows.builds import building
from courtcast.flows.builds.dbt_build import running_dbt
from courtcast.flows.retrains.retrain_record import note
from courtcast.flows.retrains.training import train_models
from courtcast.warehouse import feature_states
from courtcast.warehouse.feature_states import FeatureState
from courtcast.warehouse.fetch import mirror
from courtcast.warehouse.publishing import Draft
from courtcast.warehouse.settings import load_settings

log = logging.getLogger("courtcast")

P = ParamSpec("P")
R = TypeVar("R")

# What the user is told is also the run's log in Prefect's page.
_to_prefect = APILogHandler(logging.INFO)
_to_prefect.addFilter(lambda record: FlowRunContext.get() is not None)
log.addHandler(_to_prefect)


def step(name: str, **options: Any) -> Callable[[Callable[P, R]], Task[P, R]]:
    """Prefect's `task`, which also notes for `status` the step at which a retrain stands, or failed."""

    def decorate(work: Callable[P, R]) -> Task[P, R]:
        @wraps(work)
        def noted(*arguments: P.args, **named: P.kwargs) -> R:
            note(step=name)
            return work(*arguments, **named)

        return task(name=name, task_run_name=name, cache_policy=NO_CACHE, **options)(noted)

    return decorate


ingest = step("ingest")(building.load_files)
dbt_build = step("dbt build")(building.build)
train = step("train")(train_models)


@step("fetch", retries=1, retry_delay_seconds=5)
def fetch() -> Path:
    """Bring the data folder up to date, and return it. It fails only if neither site gave anything."""
    settings = load_settings().fetch
    mirror.fetch(settings)
    return Path(settings.folder)


@step("gate")
def gate(draft: Draft) -> None:
    building.pass_gate(draft, record_verdict)


@step("snapshot")
def snapshot(draft: Draft, all_levels: bool = False, tour: str | None = None) -> FeatureState:
    log.info("Taking a snapshot of the features")
    return feature_states.take_state(draft.connection, feature_states.scopes(draft.connection, all_levels, tour))


@step("publish")
def publish(draft: Draft) -> None:
    draft.publish()


def build_and_check(draft: Draft, inputs: building.Inputs | None = None) -> None:
    with running_dbt(draft) as dbt:
        report = None
        if inputs and inputs.paths:
            dbt.start()
            report = ingest(draft, inputs)
        if dbt_build(dbt, report, allow_removals=bool(inputs and inputs.allow_removals)):
            gate(draft)


def record_verdict(report: GateReport) -> None:
    columns = ("success", "table_name", "column_name", "expectation", "observed")
    failures_first = sorted(report.results, key=lambda result: result.success)
    rows = [{name: getattr(result, name) for name in columns} for result in failures_first]
    create_table_artifact(rows, f"gate-{report.subject}", f"{report.verdict} Data Docs: {report.docs_url}")
