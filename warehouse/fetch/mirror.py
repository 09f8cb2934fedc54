"""Keeping a data folder up to date with the sites. A good file is never replaced by a bad one."""

import json
import logging
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import httpx
from filelock import FileLock

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.fetch.download import DownloadError, SiteError, download, new_client
from courtcast.warehouse.fetch.sites import Site, may_be_unpublished, sites
from courtcast.warehouse.settings import FetchSettings
from courtcast.warehouse.sources.file_bytes import sha256_of
from courtcast.warehouse.sources.layouts import LAYOUTS
from courtcast.warehouse.sources.ongoing import is_ongoing
from courtcast.warehouse.sources.tables import read_table

log = logging.getLogger("courtcast")

# A correction removes a few rows of a season. Losing more than this is a broken export.
SMALLEST_SHARE_KEPT = 0.9
# Hidden, so that `ingest` passes over it.
_WORK_FOLDER = ".downloads"
_LAYOUTS = [layout for layout in LAYOUTS if layout.source in ("tml", "sackmann", "valuebetennis")]


class NotResultsError(DownloadError):
    """Some sites answer with a page, not with 404, for a file that they do not have."""


@dataclass
class SiteReport:
    name: str
    outcomes: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)

    @property
    def has_files(self) -> bool:
        return self.outcomes["downloaded"] + self.outcomes["unchanged"] > 0


def fetch(settings: FetchSettings) -> list[SiteReport]:
    """Fetch what has changed. It is an error only if neither site gave anything."""
    folder = Path(settings.folder)
    (folder / _WORK_FOLDER).mkdir(parents=True, exist_ok=True)
    with FileLock(folder / _WORK_FOLDER / "lock"), new_client() as client:
        reports = [_fetch_site(client, site, folder / site.folder) for site in sites(settings, date.today().year)]
    problems = [problem for report in reports for problem in report.problems]
    if not any(report.has_files for report in reports):
        advice = (
            "Nothing could be downloaded. If you are offline, `courtcast run --demo` needs no network, "
            "and `courtcast run PATH` reads files that you already have."
        )
        raise CourtcastError("\n".join([*problems[:5], advice]))
    for problem in problems:
        log.warning("%s", problem)
    return reports


def _fetch_site(client: httpx.Client, site: Site, folder: Path) -> SiteReport:
    log.info("%s", site.credit)
    folder.mkdir(exist_ok=True)
    report = SiteReport(site.name)
    for name in site.files:
        try:
            outcome = _fetch_file(client, f"{site.base_url.rstrip('/')}/{name}", folder / Path(name).name)
        except SiteError as error:
            report.problems.append(f"{site.name} was left at {name}: {error}.")
            break
        except DownloadError as error:
            report.problems.append(f"{site.name}'s {name} was not taken: {error}.")
        else:
            report.outcomes[outcome] += 1
            if outcome == "downloaded":
                log.info("Downloaded %s", name)
    is_expected = not all(may_be_unpublished(name, date.today()) for name in site.files)
    if is_expected and not report.has_files and not report.problems:
        report.problems.append(f"{site.name} has none of the expected files at {site.base_url}.")
    return report


def _fetch_file(client: httpx.Client, url: str, path: Path) -> str:
    partial = path.parent.parent / _WORK_FOLDER / path.name
    receipt = partial.with_suffix(".json")
    try:
        reply = download(client, url, _conditions(path, receipt), partial)
        if reply.status != 200:
            return "unchanged" if reply.status == 304 else "absent"
        digest = sha256_of(partial)
        is_same = path.exists() and sha256_of(path) == digest
        if not is_same:
            _check(partial, path)
            partial.replace(path)
        partial.write_text(json.dumps({"sha256": digest, "conditions": reply.conditions}), encoding="utf-8")
        partial.replace(receipt)
        return "unchanged" if is_same else "downloaded"
    except NotResultsError:
        if path.exists() or not may_be_unpublished(path.name, date.today()):
            raise
        return "absent"
    finally:
        partial.unlink(missing_ok=True)


def _conditions(path: Path, receipt: Path) -> dict[str, str]:
    """None for a file that was deleted or edited since it was downloaded."""
    if not (path.exists() and receipt.exists()):
        return {}
    recorded = json.loads(receipt.read_text(encoding="utf-8"))
    return dict(recorded["conditions"]) if recorded["sha256"] == sha256_of(path) else {}


def _check(new: Path, old: Path) -> None:
    try:
        table = read_table(new, _LAYOUTS)
    except CourtcastError as error:
        raise NotResultsError("it is not a results file (an error page, perhaps)") from error
    if any("cut off" in line.reason for line in table.unreadable):
        raise DownloadError("its last line is cut off")
    if old.exists() and not is_ongoing(old):
        try:
            old_count = read_table(old, _LAYOUTS).row_count
        except CourtcastError:
            return
        if table.row_count < SMALLEST_SHARE_KEPT * old_count:
            raise DownloadError(f"it has {table.row_count} rows, and {old} has {old_count}; delete that to take it")
