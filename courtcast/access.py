"""What every call shares: finding the warehouse, one kind of error, and the label on simulated data."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.errors import ModelingError
from courtcast.warehouse.builds import is_simulated, require_build
from courtcast.warehouse.database import reading
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import default_warehouse

Warehouse = str | Path | None


def path_of(warehouse: Warehouse) -> Path:
    return Path(warehouse or default_warehouse()).expanduser()


@contextmanager
def opened(warehouse: Warehouse, needs_build: bool = True) -> Iterator[DuckDBPyConnection]:

    with reported_as_ours(), reading(path_of(warehouse)) as connection:
        if needs_build:
            require_build(connection)
        yield connection


@contextmanager
def reported_as_ours() -> Iterator[None]:

    try:
        yield
    except (ModelingError, duckdb.Error) as error:
        raise CourtcastError(str(error)) from error


def labelled(connection: DuckDBPyConnection, frame: pd.DataFrame) -> pd.DataFrame:

    frame.attrs["is_simulated"] = is_simulated(connection)
    return frame


def require_among(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise CourtcastError(f"`{name}` is one of {', '.join(map(repr, choices))}, not {value!r}.")


def as_list(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
