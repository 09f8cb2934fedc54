"""The optional `courtcast.toml` in the current folder."""

import os
import tomllib
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_origin

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.layouts import LAYOUTS_BY_NAME

SETTINGS_FILE = Path("courtcast.toml")

DEMO_WAREHOUSE = Path("courtcast-demo.duckdb")
_PATHS = ("warehouse", "features_folder", "folder")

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
class Settings:
    warehouse: str = "courtcast.duckdb"
    features_folder: str = "features"
    models: dict[str, ModelSettings] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    fetch: FetchSettings = field(default_factory=FetchSettings)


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
    return _section(Settings, values | {"fetch": _section(FetchSettings, fetch, "fetch."), "models": models}, "")


def default_warehouse() -> str:
    return os.environ.get("COURTCAST_WAREHOUSE") or load_settings().warehouse


def _table(value: Any, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise CourtcastError(f"{SETTINGS_FILE}: {name} must be a table, written [{name}].")
    return value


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
    for key, value in values.items():
        if key not in types:
            hint = " or ".join(get_close_matches(key, types)) or f"one of {', '.join(types)}"
            raise CourtcastError(f"{SETTINGS_FILE}: there is no setting {prefix}{key}. Did you mean {hint}?")
        if type(value) is not types[key]:
            raise CourtcastError(
                f"{SETTINGS_FILE}: {prefix}{key} must be of type {types[key].__name__}, not {value!r}."
            )
        if key in _PATHS and not value.strip():
            raise CourtcastError(f"{SETTINGS_FILE}: {prefix}{key} is empty. Give a path, or leave the line out.")
    # No shell has read these, so "~" is still to be expanded.
    return kind(**values | {key: os.path.expanduser(values[key]) for key in _PATHS if key in values})  # noqa: PTH111
