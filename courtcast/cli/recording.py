"""What a command does around a flow."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from courtcast import flows, serving
from courtcast.flows.builds.building import load_gate
from courtcast.warehouse.database import require_file


@contextmanager
def recorded_by_prefect(
    warehouse: Path,
    models: Sequence[str] = (),
    will_load: bool = False,
    will_fetch: bool = False,
    meanwhile: Callable[[], object] = lambda: None,
) -> Iterator[None]:
    """Prefect's server takes seconds to start, in which mistakes are found and the libraries are imported."""
    if not will_load:
        require_file(warehouse)
    with flows.prefect_server(warehouse, will_fetch) as server:
        serving.choose_models(models)
        meanwhile()
        import_module("courtcast.flows.jobs")
        if server.process:
            load_gate()
        server.wait()
        yield
