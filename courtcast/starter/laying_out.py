"""Copying the example project into a folder, around whatever is there."""

import tomllib
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import DEMO_WAREHOUSE, SETTINGS_FILE, load_settings

_EXAMPLE = Path(__file__).with_name("example")
_IGNORED = "*.duckdb\n*.duckdb.wal\n.courtcast/\ncourtcast-data/\ncourtcast-report.html\n__pycache__/\n"
# The sections that the examples need start here. They can follow any settings.
_OWN_SECTIONS = "# Your own files."


def lay_out(folder: Path, is_demo: bool) -> list[str]:
    """Return a line for each file."""
    folder.mkdir(parents=True, exist_ok=True)
    with chdir(folder):
        settings = (_EXAMPLE / SETTINGS_FILE).read_text(encoding="utf-8")
        if is_demo:
            settings = settings.replace('# warehouse = "courtcast.duckdb"', f'warehouse = "{DEMO_WAREHOUSE}"')
        folders = [Path(name) for name in tomllib.loads(settings)["folders"].values()]
        moved = {"features": load_settings().features_folder}
        files = {
            Path(moved.get(file.parent.name, file.parent.name), file.name): file.read_text(encoding="utf-8")
            for file in sorted(_EXAMPLE.glob("*/*.*"))
            if file.is_file()
        }
        _require_room([*folders, *files])
        files |= {name / ".gitkeep": "" for name in folders if not (_EXAMPLE / name).exists()}
        return [*_written(files | {Path(".gitignore"): _IGNORED}), _with_settings(settings)]


def _require_room(places: list[Path]) -> None:
    """Whatever is in the folders would be built or run."""
    existing = tomllib.loads(SETTINGS_FILE.read_text(encoding="utf-8-sig")) if SETTINGS_FILE.exists() else {}
    used = [f"[{section}] in {SETTINGS_FILE}" for section in ("folders", "tables") if section in existing]
    used += [str(place) for place in places if place.is_file() or any(place.glob("*"))]
    if used:
        raise CourtcastError(
            f"Nothing was written, since this folder already has {', '.join(used[:4])}. "
            "To have the examples to copy from, run `courtcast init NEW_FOLDER`."
        )


def _written(files: dict[Path, str]) -> Iterator[str]:
    for place, text in files.items():
        if place.exists():
            yield f"Kept your {place}"
        else:
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_text(text, encoding="utf-8")
            yield f"Wrote {place}"


def _with_settings(settings: str) -> str:
    if not SETTINGS_FILE.exists():
        SETTINGS_FILE.write_text(settings, encoding="utf-8")
        return f"Wrote {SETTINGS_FILE}"
    with SETTINGS_FILE.open("a", encoding="utf-8") as file:
        file.write("\n\n" + settings[settings.index(_OWN_SECTIONS) :])
    return f"Added [folders] and [tables.injuries] to your {SETTINGS_FILE}"
