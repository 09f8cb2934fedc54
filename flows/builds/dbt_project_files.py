"""The dbt project that is built: ours, with the user's own files and a model for each outside table."""

import hashlib
import json
import re
import shutil
from dataclasses import asdict
from pathlib import Path

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.outside.declarations import declared_tables
from courtcast.warehouse.settings import SETTINGS_FILE, Settings, load_settings

ROOT = Path(__file__).resolve().parents[2]
PROJECT = ROOT / "dbt_project"
_KERNELS = (ROOT / "modeling" / "ratings", ROOT / "modeling" / "resolver", ROOT / "lineage")
# Where each of the user's folders goes in the copy.
_PLACES = {
    "features": "models/features/own",
    "models": "models/own",
    "macros": "macros/own",
    "seeds": "seeds/own",
    "tests": "own/tests",
}
_SUFFIXES = {"seeds": (".csv", ".yml", ".yaml"), "expectations": (".py",)}
_DBT_SUFFIXES = (".sql", ".yml", ".yaml")


def shipped_hash() -> str:
    """Changes with any file of ours that decides what a build gives."""
    folders = (PROJECT / "models", PROJECT / "macros", PROJECT / "seeds", *_KERNELS)
    files = [file for folder in folders for file in _files(folder, ".sql", ".py", ".yml", ".csv")]
    return _hash_of([PROJECT / "dbt_project.yml", *files])


def own_hash() -> str:
    """Changes with the user's features, and with what they may be built from."""
    return _hash_of(own_files("features") + own_files("macros"), json.dumps(_table_models()))


def checks_hash() -> str:
    """Changes with any dbt test or expectation, and with the user's models that are no features."""
    ours = [
        *_files(PROJECT / "tests", ".sql"),
        *_files(PROJECT / "models", ".yml"),
        *_files(ROOT / "expectations", ".py"),
    ]
    return _hash_of([*ours, *(file for kind in (*_PLACES, "expectations") for file in own_files(kind))])


def _hash_of(files: list[Path], text: str = "") -> str:
    content = b"".join(file.name.encode() + file.read_bytes() for file in files)
    return hashlib.sha256(content + text.encode()).hexdigest()[:16]


def copy_project(target: Path) -> Path:
    """A copy, because dbt reads models only from inside its project, and an installed one is not ours to edit."""
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(PROJECT, target, ignore=shutil.ignore_patterns("target", "logs", "*.duckdb*", ".*", "__pycache__"))
    added = {
        f"{place}/{file.relative_to(_folder(kind)).with_suffix(file.suffix.lower())}": _text(file)
        for kind, place in _PLACES.items()
        for file in own_files(kind)
    }
    taken = {
        file.stem.lower() for file in (*_files(PROJECT / "models", ".sql", ".py"), *_files(PROJECT / "seeds", ".csv"))
    }
    taken |= {file.stem.lower() for file in (*own_files("features"), *own_files("models")) if file.suffix == ".sql"}
    for table in declared_tables():
        if table.name in taken:
            raise CourtcastError(f"{table.place}: a dbt model is called {table.name}. Give the table another name.")
    for file, text in (added | _table_models()).items():
        (target / file).parent.mkdir(parents=True, exist_ok=True)
        (target / file).write_text(text, encoding="utf-8")
    return target


def project_variables() -> dict[str, str]:
    """The environment in which dbt parses the copy."""
    return {
        "COURTCAST_OWN_FEATURES": " ".join(own_feature_groups()),
        "COURTCAST_OUTSIDE_TABLES": " ".join(table.name for table in declared_tables()),
    }


def own_feature_groups() -> list[str]:
    """The user's feature models, less those that only serve another of them."""
    models = [file for file in own_files("features") if file.suffix.lower() == ".sql"]
    helpers = {name for file in models for name in re.findall(r"""ref\(\s*['"](\w+)['"]""", _text(file))}
    return [file.stem for file in models if file.stem not in helpers]


def own_files(kind: str) -> list[Path]:
    """`kind` is "features", or a key of the settings' [folders]."""
    if not (folder := _folder(kind)):
        return []
    if not Path(folder).is_dir() and (kind, folder) != ("features", Settings.features_folder):
        raise CourtcastError(f"The {kind} folder {folder} does not exist. Make it, or take it out of {SETTINGS_FILE}.")
    suffixes = _SUFFIXES.get(kind, _DBT_SUFFIXES)
    files = _files(Path(folder), *suffixes, *([".py", ".md"] if kind == "models" else []))
    for file in files if kind == "features" else ():
        if file.suffix.lower() == ".sql" and not re.fullmatch(r"[A-Za-z_]\w*", file.stem, re.ASCII):
            raise CourtcastError(f"Rename {file}: a model's name has only letters, digits and underscores.")
        if [other.name.lower() for other in files].count(file.name.lower()) > 1:
            raise CourtcastError(f"Two files under {folder} are called {file.name}. Rename one.")
    return files


def _folder(kind: str) -> str:
    settings = load_settings()
    return settings.features_folder if kind == "features" else getattr(settings.folders, kind)


def _table_models() -> dict[str, str]:
    models = {}
    for table in declared_tables():
        config = f"{{{{ config(meta={asdict(table.meaning)!r}) }}}}\n"
        models[f"models/outside/outside_{table.name}_lines.sql"] = config + f"{{{{ outside_lines('{table.name}') }}}}\n"
        models[f"models/outside/tables/{table.name}.sql"] = f"{{{{ outside_table('{table.name}') }}}}\n"
    return models


def _files(folder: Path, *suffixes: str) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in suffixes and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )


def _text(file: Path) -> str:
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    # A closing semicolon is a habit, and would end the statement that dbt wraps around the query.
    return text.rstrip().removesuffix(";") + "\n" if file.suffix.lower() == ".sql" else text
