"""Running `dbt build` on a draft. It gets a process of its own, which gives its memory and file lock back."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from flows.dbt_project_files import copy_project, own_feature_groups, project_hash
from flows.tethered import child_process
from warehouse.builds import drop_built_tables
from warehouse.errors import CourtcastError
from warehouse.publishing import Draft

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class Part:
    """A selection of the project, the stage that it reaches, and the schemas that it rebuilds whole."""

    selection: tuple[str, ...]
    stage: str
    schemas: tuple[str, ...]


LINKING = Part(("--selector", "linking"), "linking", ())
AFTER_LINKING = Part(("--selector", "after_linking"), "all", ("core", "history", "features"))
FROM_CORE = Part(("--selector", "from_core"), "part", ("history", "features"))
EVERYTHING = Part((), "all", ("linking", "core", "history", "features"))


def dbt_build(draft: Draft, part: Part, meanwhile: Callable[[], object] = lambda: None) -> None:
    """Build the models and run the data tests of `part`. `meanwhile` uses this process's idle time."""
    folder = draft.work_folder / "dbt"
    project = copy_project(folder / "project")
    drop_built_tables(draft.connection, {file.stem for file in (project / "models").rglob("*.*")}, part.schemas)
    draft.close()
    results_file = folder / "run_results.json"
    results_file.unlink(missing_ok=True)
    arguments = [
        *("build", "--project-dir", str(project), "--profiles-dir", str(project), "--target-path", str(folder)),
        *("--log-path", str(folder), "--log-level-file", "none", "--no-use-colors"),
        # Unit tests check the SQL on invented rows, not the user's data.
        *("--exclude-resource-type", "unit_test", *part.selection),
    ]
    environment = {
        "COURTCAST_WAREHOUSE": str(draft.path),
        "COURTCAST_PROJECT_HASH": project_hash(),
        "COURTCAST_OWN_FEATURES": " ".join(own_feature_groups()),
        "COURTCAST_STAGE": part.stage,
    }
    log_file = folder / "build.log"
    with child_process("dbt.cli.main", arguments, environment, log_file, project) as process:
        meanwhile()
        status = process.wait()
    output = log_file.read_text(encoding="utf-8", errors="replace")
    log.debug("%s", output)
    if status != 0:
        causes = _failures(results_file) or output.strip().splitlines()[-12:]
        raise CourtcastError("\n".join(["The dbt build failed.", *causes, f"Its log is {log_file}"]))


def _failures(results_file: Path) -> list[str]:
    if not results_file.exists():
        return []
    return [
        f"{result['unique_id'].split('.')[2]}: {_cause(result['message'])}"
        for result in json.loads(results_file.read_text(encoding="utf-8"))["results"]
        if result["status"] in ("error", "fail")
    ]


def _cause(message: str) -> str:
    """dbt wraps the leak check's message in a traceback."""
    return message.rpartition("LeakError: ")[2].strip()
