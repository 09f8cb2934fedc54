"""Any dbt command on our project and the user's. It works on a draft, which is published only once it is audited."""

import logging
import os
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from courtcast.flows.builds import building, typed_files
from courtcast.flows.builds.dbt_build import EVERYTHING, OUTSIDE, running_dbt
from courtcast.flows.builds.dbt_project_files import checks_hash, copy_project, project_variables
from courtcast.flows.builds.outside_tables import loading_tables
from courtcast.flows.tethered import child_process
from courtcast.warehouse import builds, refreshes, typed_rows
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.outside.loading import load_tables
from courtcast.warehouse.publishing import Draft, drafting, make_work_folder

log = logging.getLogger("courtcast")

_WRITING = ("build", "run", "seed", "snapshot", "run-operation", "retry", "clone")
_QUERYING = ("docs", "show", "test")
_READING = (*_QUERYING, "clean", "compile", "debug", "deps", "init", "list", "ls", "parse", "source")
# These build models from no rows, or from a few.
_REHEARSING = {"--empty", "--sample"}
_OURS_TO_SET = {"--project-dir", "--profiles-dir"}


class DbtFailedError(Exception):
    """dbt has said why. The argument is its exit code."""


def run_dbt(warehouse: Path, arguments: Sequence[str]) -> None:
    options = {argument.partition("=")[0] for argument in arguments}
    if refused := options & _OURS_TO_SET:
        raise CourtcastError(
            f"`courtcast dbt` sets {min(refused)} itself, so that dbt works on a draft of the warehouse."
        )
    if options & {"--version", "-V"}:
        # dbt's own answer asks the internet for the newest version.
        return print("\n".join(f"{package} {version(package)}" for package in ("dbt-core", "dbt-duckdb")))
    command = next((argument for argument in arguments if argument in (*_WRITING, *_READING)), None)
    if command is None or options & {"--help", "-h"} or (command == "docs" and "serve" in arguments):
        # Nothing is opened, and a server must not keep the writers waiting.
        return _pass_on(arguments, make_work_folder(warehouse) / "dbt-command", {})
    is_rehearsal = options & _REHEARSING or any(os.environ.get(f"DBT_{name[2:].upper()}") for name in _REHEARSING)
    with drafting(warehouse) as draft:
        if is_rehearsal or not (command in _WRITING or "--store-failures" in options):
            if load_tables(draft.connection) and command in _QUERYING:
                _build_tables(draft)
            _on_draft(draft, arguments)
            return log.info("That was a rehearsal, so nothing was published.") if is_rehearsal else None
        building.require_results(draft)
        with loading_tables(draft) as loaded:
            if loaded and list(arguments) != ["build"]:
                _build_tables(draft)
            _write(draft, arguments, "--vars" in options)
            log.info("Auditing the draft")
            building.ensure_built(draft)
        draft.publish()
    log.info("Published %s.", warehouse)


def _build_tables(draft: Draft) -> None:
    """To the user a table is a source, which a selected model finds ready."""
    if building.stage_reached(draft.connection) == "shipped":
        with running_dbt(draft) as dbt:
            dbt.build(OUTSIDE)
        builds.forget_partial_run(draft.connection)


def _write(draft: Draft, arguments: Sequence[str], has_variables: bool) -> None:
    """Run the command, and note what the audit has still to build and check."""
    with running_dbt(draft) as dbt:
        typed_files.read_before_linking(dbt)
    was_whole = building.stage_reached(draft.connection) in ("all", "shipped")
    is_whole, checks = list(arguments) == ["build"], checks_hash()
    _on_draft(draft, arguments, EVERYTHING.schemas if is_whole else ())
    if is_whole:
        refreshes.hash_core(draft.connection)
        refreshes.keep_hashes(draft.connection)
    elif was_whole and not has_variables:
        builds.forget_partial_run(draft.connection)
    if typed_rows.can_be_read(draft.connection):
        typed_files.read_bets(draft.connection, tells=False)
    builds.note_checks(draft.connection, checks if is_whole else "", has_passed_gate=False)


def _on_draft(draft: Draft, arguments: Sequence[str], rebuilt_schemas: Sequence[str] = ()) -> None:
    folder = draft.work_folder / "dbt-command"
    project = copy_project(folder / "project")
    with running_dbt(draft) as dbt:
        environment = dbt.hand_over(project, rebuilt_schemas)
    _pass_on(arguments, folder, {"COURTCAST_WAREHOUSE": str(draft.path), **environment})


def _pass_on(arguments: Sequence[str], folder: Path, environment: Mapping[str, str]) -> None:
    if not (project := folder / "project").exists():
        copy_project(project)
    places = {"PROJECT_DIR": project, "PROFILES_DIR": project, "TARGET_PATH": folder / "target", "LOG_PATH": folder}
    variables = {f"DBT_{name}": str(path) for name, path in places.items()} | project_variables() | dict(environment)
    # The target outlives each copy of the project, and so lies beside it.
    variables["DBT_CLEAN_PROJECT_FILES_ONLY"] = "false"
    with child_process("courtcast.flows.builds.dbt_terminal", arguments, variables, None, Path.cwd()) as process:
        if code := process.wait():
            raise DbtFailedError(code)
