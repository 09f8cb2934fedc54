"""Running `dbt build` on a draft. It gets a process of its own, which gives its memory and file lock back."""

import json
import logging
import subprocess
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from courtcast.flows.builds.dbt_project_files import copy_project, own_hash, project_variables, shipped_hash
from courtcast.flows.progress import progress
from courtcast.flows.tethered import child_process
from courtcast.warehouse.builds import drop_built_tables
from courtcast.warehouse.database import building_memory
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.outside.declarations import loaded_tables_hash
from courtcast.warehouse.publishing import Draft

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class DbtSelection:
    """Nodes in dbt's selection syntax, the stage that they reach, and the schemas that they rebuild whole."""

    selected: str
    stage: str
    schemas: tuple[str, ...] = ()
    excluded: str = ""


# Unit tests are left out: they check the SQL on invented rows, not the user's data.
_ALL = "resource_type:seed resource_type:model resource_type:test"
_LINKED = "+match_rows +unusable_rows +result_arrivals"
_DERIVED = "courtcast.history+ courtcast.features+"

# What `ingest` needs to say what became of each row. No analytics view reads these.
LINKING = DbtSelection(_LINKED, "linking")
EVERYTHING = DbtSelection(_ALL, "all", ("linking", "core", "history", "features", "analytics"))
AFTER_LINKING = DbtSelection(_ALL, "all", EVERYTHING.schemas[1:], _LINKED)
TO_CORE = DbtSelection(_ALL, "part", ("linking", "core"), _DERIVED)
CORE = DbtSelection(_ALL, "part", ("core",), f"{_LINKED} {_DERIVED}")
AFTER_CORE = DbtSelection(_DERIVED, "all", ("history", "features"))
REFRESH = DbtSelection(_DERIVED, "all")
PRICES = DbtSelection("fair_prices offered_prices", "part")
NAMES = DbtSelection("+player_names +event_names +stg_plain_cells stg_placed_bets", "part")
OUTSIDE = DbtSelection("path:models/outside", "part")
CHECKS = DbtSelection("path:models/own path:seeds/own resource_type:test", "all")
# In two steps, all that depends on the user's tables and features.
OWN_TABLES = DbtSelection(
    f"{OUTSIDE.selected} day_hashes analytics_rejected_rows+ {CHECKS.selected}", "part", excluded=_DERIVED
)
OWN_FEATURES = DbtSelection(
    "path:models/features/own+ match_features+ path:models/own "
    + " ".join(f"{nodes},resource_type:test" for nodes in _DERIVED.split()),
    "all",
)
FEATURES_ALONE = DbtSelection(
    "courtcast.history courtcast.features", "part", ("history", "features"), "resource_type:test"
)


def definitions_hash() -> str:
    """A build records it, followed by the hash of the outside tables."""
    return f"{shipped_hash()}-{own_hash()}"


class Dbt:
    """dbt needs seconds to load and to parse the project. `start` has it do so while the caller reads files."""

    def __init__(self, draft: Draft, stack: ExitStack) -> None:
        self.draft = draft
        self.definitions_hash = definitions_hash()
        self._folder = draft.work_folder / "dbt"
        self._stack = stack
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def log_file(self) -> Path:
        return self._folder / "build.log"

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            project = copy_project(self._folder / "project")
            arguments = [
                *("--project-dir", str(project), "--profiles-dir", str(project), "--target-path", str(self._folder)),
                *("--log-path", str(self._folder), "--log-level-file", "none", "--no-use-colors", "--no-write-json"),
            ]
            environment = {"COURTCAST_WAREHOUSE": str(self.draft.path), **project_variables()}
            self._process = self._stack.enter_context(
                child_process(
                    "courtcast.flows.builds.dbt_worker", arguments, environment, self.log_file, project, subprocess.PIPE
                )
            )
        return self._process

    def hand_over(self, project: Path, schemas: Collection[str]) -> dict[str, str]:
        """Release the draft, without the tables that will be built anew. Return the variables for dbt's run."""
        connection = self.draft.connection
        drop_built_tables(connection, {file.stem for file in (project / "models").rglob("*.*")}, schemas)
        environment = {
            "COURTCAST_PROJECT_HASH": f"{self.definitions_hash}-{loaded_tables_hash(connection)}",
            **building_memory(connection),
        }
        self.draft.close()
        return environment

    def stop(self) -> None:
        self._stack.close()
        self._process = None

    def build(
        self, nodes: DbtSelection, refresh_from: int | None = None, meanwhile: Callable[[], object] = lambda: None
    ) -> None:
        """Build the models and run the data tests of `nodes`. `meanwhile` uses this process's idle time."""
        process = self.start()
        environment = {"COURTCAST_STAGE": nodes.stage, "COURTCAST_REFRESH_FROM": str(refresh_from or "")}
        environment |= self.hand_over(self._folder / "project", nodes.schemas)
        selection = ["build", "--select", nodes.selected, "--indirect-selection", "empty"]
        request = {
            "selection": [*selection, "--exclude", f"resource_type:unit_test {nodes.excluded}".strip()],
            "environment": environment,
        }
        assert process.stdin is not None
        process.stdin.write(json.dumps(request).encode() + b"\n")
        process.stdin.flush()
        meanwhile()
        failures = _await_failures(process)
        output = self.log_file.read_text(encoding="utf-8", errors="replace")
        log.debug("%s", output)
        if failures != []:
            causes = failures or output.strip().splitlines()[-12:]
            raise CourtcastError("\n".join(["The dbt build failed.", *causes, f"Its log is {self.log_file}"]))


@contextmanager
def running_dbt(draft: Draft) -> Iterator[Dbt]:
    with ExitStack() as stack:
        yield Dbt(draft, stack)


def _await_failures(process: subprocess.Popen[bytes]) -> list[str] | None:
    """None if the process died."""
    with progress() as report:
        for reply in map(json.loads, process.stdout or ()):
            if "failures" in reply:
                return list(reply["failures"])
            report(reply["share"], reply["started"])
    return None
