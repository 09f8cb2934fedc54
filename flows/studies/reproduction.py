"""The job behind `courtcast reproduce`."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path

from duckdb import DuckDBPyConnection

from flows.builds.building import require_results
from flows.jobs import Selection, audited_state, fold_runner
from flows.studies.checkpoints import Checkpoints
from flows.studies.results import ResultTable, store_results
from flows.studies.workbench import Workbench
from flows.summaries import label_if_simulated
from warehouse import runs
from warehouse.database import scalar
from warehouse.feature_states import State
from warehouse.publishing import drafting

log = logging.getLogger("courtcast")

Study = Callable[[Workbench], Iterable[ResultTable]]


def reproduce_job(
    warehouse: Path, name: str, study: Study, figure_folder: Path, on_table: Callable[[ResultTable], None]
) -> int:
    """Publish the study's runs and results together, and return the id under which the results are stored."""
    with drafting(warehouse) as draft:
        require_results(draft)
        figure_folder.mkdir(parents=True, exist_ok=True)
        with fold_runner(draft) as wait_for_runner:
            state = audited_state(draft, Selection())
            label_if_simulated(draft.connection)
            checkpoints = Checkpoints(draft.work_folder / "unfinished" / name, _inputs(draft.connection, state))
            if finished := checkpoints.count():
                log.info("Resuming: %d pieces of an interrupted run are used where nothing has changed", finished)
            workbench = Workbench(draft.connection, state, checkpoints, figure_folder, wait_for_runner())
            run_id = reproduce(workbench, name, study, on_table)
        draft.publish()
        checkpoints.clear()
    return run_id


def reproduce(workbench: Workbench, name: str, study: Study, on_table: Callable[[ResultTable], None]) -> int:
    tables = []
    for table in study(workbench):
        on_table(table)
        tables.append(table)
    run = runs.start_run(workbench.connection, "reproduce", None, workbench.state.feature_version, {"study": name})
    store_results(workbench.connection, run.run_id, name, tables)
    return run.run_id


def _inputs(connection: DuckDBPyConnection, state: State) -> str:
    rows = scalar(connection, "select bit_xor(row_hash) from store.feature_rows where to_state is null")
    return f"{state.feature_version}-{rows}"
