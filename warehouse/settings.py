"""The optional `courtcast.toml` in the current folder."""

import os
import re
import tomllib
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_origin

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.layouts import LAYOUTS_BY_NAME

SETTINGS_FILE = Path("courtcast.toml")

DEMO_WAREHOUSE = Path("courtcast-demo.duckdb")
_PATHS = ("warehouse", "features_folder", "folder", "path", "models", "tests", "macros", "seeds", "expectations")
COLUMN_TYPES = ("number", "integer", "text", "date", "boolean")
DATE_ORDERS = {"day-first": "dmy", "month-first": "mdy"}

Section = TypeVar("Section")


@dataclass(frozen=True)
class FetchSettings:
    folder: str = "courtcast-data"
    since: int = 2000
    tml_url: str = "https://stats.tennismylife.org/data/"
    valuebetennis_url: str = "https://www.valuebetennis.com/datasets/"


@dataclass(frozen=True)
class ModelSettings:
    """Either any scikit-learn classifier by its import path, or a variation on the model `base`."""

    estimator: str = ""
    base: str = ""
    params: dict[str, Any] = field(default_factory=dict)
    features: list[str] = field(default_factory=list)
    add_features: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class TableSettings:
    """An outside table: the files at `path`, or a `table` of the warehouse or of the DuckDB file at `path`.

    `player`, `opponent` and `venue` are the columns with names to look up.
    """

    path: str = ""
    table: str = ""
    key: list[str] = field(default_factory=list)
    known_at: str = ""
    player: str = ""
    opponent: str = ""
    venue: str = ""
    tour: str = ""
    dates: str = ""
    encoding: str = ""
    types: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class FolderSettings:
    """Only those that are named are read, since any project may have folders called `tests` or `models`."""

    models: str = ""
    tests: str = ""
    macros: str = ""
    seeds: str = ""
    expectations: str = ""


@dataclass(frozen=True)
class Settings:
    warehouse: str = "courtcast.duckdb"
    features_folder: str = "features"
    models: dict[str, ModelSettings] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    fetch: FetchSettings = field(default_factory=FetchSettings)
    folders: FolderSettings = field(default_factory=FolderSettings)
    tables: dict[str, TableSettings] = field(default_factory=dict)


def load_settings() -> Settings:
    try:
        values = tomllib.loads(SETTINGS_FILE.read_text(encoding="utf-8-sig")) if SETTINGS_FILE.exists() else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise CourtcastError(f"{SETTINGS_FILE} is not valid TOML: {error}") from error
    fetch = _table(values.pop("fetch", {}), "fetch")
    for key in ("tml_url", "valuebetennis_url"):
        if address := os.environ.get(f"COURTCAST_{key.upper()}"):
            fetch[key] = address
    models = {
        name: _section(ModelSettings, _table(model, f"models.{name}"), f"models.{name}.")
        for name, model in _table(values.get("models", {}), "models").items()
    }
    _check_columns(_table(values.get("columns", {}), "columns"))
    sections = {
        "fetch": _section(FetchSettings, fetch, "fetch."),
        "models": models,
        "folders": _section(FolderSettings, _table(values.get("folders", {}), "folders"), "folders."),
        "tables": {
            name: _outside_table(name, table) for name, table in _table(values.get("tables", {}), "tables").items()
        },
    }
    return _section(Settings, values | sections, "")


def default_warehouse() -> str:
    return os.environ.get("COURTCAST_WAREHOUSE") or load_settings().warehouse


def _table(value: Any, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise CourtcastError(f"{SETTINGS_FILE}: {name} must be a table, written [{name}].")
    return value


def _outside_table(name: str, value: Any) -> TableSettings:
    values = _table(value, f"tables.{name}")
    if isinstance(values.get("key"), str):
        values["key"] = [values["key"]]
    table = _section(TableSettings, values, f"tables.{name}.")
    faults = {
        "needs a name of lower-case letters, digits and underscores": not re.fullmatch(r"[a-z][a-z0-9_]*", name),
        'needs a `path`, such as "tables/injuries.csv", or a `table`': not (table.path or table.table),
        "needs `known_at`, the column that says when each row became known. Without one, nothing shows that a row "
        "came before a match, and a feature could read the future. Give facts that never change an early date": (
            not table.known_at
        ),
        'needs a `key`: the columns that say what a row is about, such as ["player"], or [] if there are none': (
            "key" not in values or not all(isinstance(column, str) for column in table.key)
        ),
        "has a `tour` other than atp, wta or other": table.tour.lower() not in ("", "atp", "wta", "other"),
        f"has `dates` other than {' or '.join(DATE_ORDERS)}": table.dates not in ("", *DATE_ORDERS),
        f"has `types` other than {', '.join(COLUMN_TYPES)}": any(
            kind not in COLUMN_TYPES for kind in table.types.values()
        ),
    }
    if fault := next((text for text, applies in faults.items() if applies), None):
        raise CourtcastError(f"{SETTINGS_FILE}: [tables.{name}] {fault}.")
    return table


def _check_columns(mapping: dict[str, Any]) -> None:
    plain = LAYOUTS_BY_NAME["plain_matches"]
    known = (*plain.columns, *plain.extra_columns)
    for header, column in mapping.items():
        if not header.strip():
            raise CourtcastError(f"{SETTINGS_FILE}: [columns] has an empty header.")
        if column not in ("", *known):
            hint = " or ".join(get_close_matches(str(column), known)) or f"one of {', '.join(known)}"
            raise CourtcastError(
                f"{SETTINGS_FILE}: [columns] maps {header} to {column!r}, which the plain layout does not have. "
                + (f'Write "{column}" = "{header}".' if header in known else f"Did you mean {hint}?")
            )


def _section(kind: type[Section], values: dict[str, Any], prefix: str) -> Section:
    types: dict[str, Any] = {item.name: get_origin(item.type) or item.type for item in fields(kind)}  # type: ignore[arg-type]
    paths = [key for key in _PATHS if key in values and types.get(key) is str]
    for key, value in values.items():
        if key not in types:
            hint = " or ".join(get_close_matches(key, types)) or f"one of {', '.join(types)}"
            raise CourtcastError(f"{SETTINGS_FILE}: there is no setting {prefix}{key}. Did you mean {hint}?")
        if type(value) is not types[key]:
            raise CourtcastError(
                f"{SETTINGS_FILE}: {prefix}{key} must be of type {types[key].__name__}, not {value!r}."
            )
        if key in paths and not value.strip():
            raise CourtcastError(f"{SETTINGS_FILE}: {prefix}{key} is empty. Give a path, or leave the line out.")
    # No shell has read these, so "~" is still to be expanded.
    return kind(**values | {key: os.path.expanduser(values[key]) for key in paths})  # noqa: PTH111
