"""The dbt project that is built: ours, with the user's own features folder added."""

import hashlib
import re
import shutil
from pathlib import Path

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import load_settings

ROOT = Path(__file__).resolve().parents[2]
PROJECT = ROOT / "dbt_project"
_KERNELS = (ROOT / "modeling" / "ratings", ROOT / "lineage")


def project_hash() -> str:
    """Changes with any file that decides what a build gives."""
    folders = (PROJECT / "models", PROJECT / "macros", PROJECT / "seeds", *_KERNELS)
    files = [file for folder in folders for file in _files(folder, ".sql", ".py", ".yml", ".csv")]
    return _hash_of([PROJECT / "dbt_project.yml", *files, *_own_files()])


def checks_hash() -> str:
    """Changes with any dbt test or expectation."""
    in_yaml = _files(PROJECT / "models", ".yml") + _own_files()
    return _hash_of([*_files(PROJECT / "tests", ".sql"), *in_yaml, *_files(ROOT / "expectations", ".py")])


def _hash_of(files: list[Path]) -> str:
    return hashlib.sha256(b"".join(file.name.encode() + file.read_bytes() for file in files)).hexdigest()[:16]


def copy_project(target: Path) -> Path:
    """A copy, because dbt reads models only from inside its project, and an installed one is not ours to edit."""
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(PROJECT, target, ignore=shutil.ignore_patterns("target", "logs", "*.duckdb*", ".*", "__pycache__"))
    own = target / "models" / "features" / "own"
    own.mkdir()
    for file in _own_files():
        (own / f"{file.stem}{file.suffix.lower()}").write_text(_text(file), encoding="utf-8")
    return target


def own_feature_groups() -> list[str]:
    """The user's models, less those that only serve another of them."""
    models = [file for file in _own_files() if file.suffix.lower() == ".sql"]
    helpers = {name for file in models for name in re.findall(r"""ref\(\s*['"](\w+)['"]""", _text(file))}
    return [file.stem for file in models if file.stem not in helpers]


def _own_files() -> list[Path]:
    settings = load_settings()
    folder = Path(settings.features_folder)
    if not folder.is_dir() and settings.features_folder != type(settings).features_folder:
        raise CourtcastError(f"The features folder {folder} does not exist.")
    files = _files(folder, ".sql", ".yml", ".yaml")
    for file in files:
        if file.suffix.lower() == ".sql" and not re.fullmatch(r"[A-Za-z_]\w*", file.stem, re.ASCII):
            raise CourtcastError(f"Rename {file}: a model's name has only letters, digits and underscores.")
        if [other.name.lower() for other in files].count(file.name.lower()) > 1:
            raise CourtcastError(f"Two files under {folder} are called {file.name}. Rename one.")
    return files


def _files(folder: Path, *suffixes: str) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in suffixes and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )


def _text(file: Path) -> str:
    # A closing semicolon is a habit, and would end the statement that dbt wraps around the query.
    return file.read_text(encoding="utf-8-sig", errors="replace").rstrip().removesuffix(";") + "\n"
