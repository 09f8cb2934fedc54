"""Where the report goes, and putting it there in one step."""

import logging
from pathlib import Path
from uuid import uuid4

from courtcast.report.contents import read_contents
from courtcast.report.rendering import SIGNATURE, render
from courtcast.warehouse.database import reading
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import default_warehouse

log = logging.getLogger("courtcast")


def write_report(warehouse: str | Path | None = None, out: str | Path | None = None) -> Path:
    """Write the report of a warehouse, by default beside it, and return its path. Only a report is ever replaced."""
    warehouse = Path(warehouse or default_warehouse()).expanduser()
    with reading(warehouse) as connection:
        path = Path(out or warehouse.with_name(f"{warehouse.name.removesuffix('.duckdb')}-report.html"))
        _require_free(path)
        contents = read_contents(connection)
    _replace(path.resolve(), render(contents, warehouse.name))
    return path


def refresh_report(warehouse: Path) -> Path | None:
    """For the end of a job, whose published work stands whatever goes wrong here."""
    try:
        return write_report(warehouse)
    except Exception as error:
        log.warning(
            "The warehouse is published, but its report could not be written: %s",
            error,
            exc_info=log.isEnabledFor(logging.DEBUG),
        )
        return None


def _require_free(path: Path) -> None:
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        raise CourtcastError(f"The report needs a file whose name ends in .html, which {path} is not.")
    if path.exists() and not (path.is_file() and _is_report_or_empty(path)):
        raise CourtcastError(
            f"{path} is not a courtcast report, so it was left as it is. "
            "Move it, or name another file with `courtcast report --out FILE`."
        )


def _is_report_or_empty(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(500)
    return not start or SIGNATURE.encode() in start


def _replace(path: Path, page: str) -> None:
    draft = path.with_name(f".report-{uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(page.encode())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CourtcastError(f"{path} cannot be written: {error.strerror}.") from error
