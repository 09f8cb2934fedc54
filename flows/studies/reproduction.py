"""The flow behind `courtcast reproduce`."""

import logging
import re
import shutil
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from prefect import flow
from prefect.artifacts import create_table_artifact

from courtcast.flows import tasks
from courtcast.flows.backtests.folds import FoldCache, FoldRunner
from courtcast.flows.studies import STUDIES
from courtcast.flows.studies.results import ResultTable, store_results
from courtcast.flows.studies.workbench import Workbench
from courtcast.warehouse import runs
from courtcast.warehouse.builds import label_if_simulated
from courtcast.warehouse.database import scalar
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.publishing import drafting

log = logging.getLogger("courtcast")


@flow(name="courtcast-reproduce", flow_run_name="reproduce-{study}")
def reproduce(warehouse: Path, study: str, figure_folder: Path) -> tuple[int, list[ResultTable]]:
    """Publish a study's runs and results together. Return the id under which the results are stored, and them."""
    if study not in STUDIES:
        raise CourtcastError(f"There is no study {study!r}. Choose from {', '.join(STUDIES)}.")
    with drafting(warehouse) as draft:
        tasks.build_and_check(draft)
        state, connection = tasks.snapshot(draft), draft.connection
        label_if_simulated(connection)
        figure_folder.mkdir(parents=True, exist_ok=True)
        rows_hash = scalar(connection, "select bit_xor(row_hash) from store.feature_rows where to_state is null")
        cache = FoldCache(draft.work_folder / "unfinished" / study, f"{state.feature_version}-{rows_hash}")
        if cache.folder.exists():
            log.info("Resuming: the finished folds of an interrupted run are used where nothing has changed")
        tables = []
        workbench = Workbench(draft, state, FoldRunner(cache=cache), figure_folder)
        for table in import_module(f"courtcast.flows.studies.{study}").tables(workbench):
            key = re.sub(r"\W+", "-", f"{study} {table.name}").lower()
            create_table_artifact([asdict(result) for result in table.results], key, table.heading)
            tables.append(table)
        run = runs.start_run(connection, "reproduce", None, state.feature_version, {"study": study})
        store_results(connection, run.run_id, study, tables)
        tasks.publish(draft)
        shutil.rmtree(cache.folder, ignore_errors=True)
    return run.run_id, tables
