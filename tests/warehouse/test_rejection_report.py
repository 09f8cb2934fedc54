from pathlib import Path
from types import SimpleNamespace

import pytest

from courtcast.flows.builds import building
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.report import FileResult, IngestReport


def file(outcome, rows, is_named=False):
    return FileResult(Path("a.csv"), "a.csv", "plain", "plain_matches", None, outcome, rows, is_named)


@pytest.mark.parametrize(
    ("files", "is_refused"),
    [
        ([file("new", 1), file("unchanged", 9)], False),
        ([file("replaced", 2, is_named=True)], False),
        ([file("new", 1)], True),
        ([file("new", 1, is_named=True), file("unchanged", 9)], True),
        ([file("replaced", 5), file("unchanged", 9)], True),
    ],
)
def test_a_file_without_a_usable_row_stops_a_load_unless_it_has_just_begun(monkeypatch, files, is_refused):
    monkeypatch.setattr(building, "rejections", lambda connection, labels: (files[0].rows, []))
    monkeypatch.setattr(building, "stage_reached", lambda connection: "linking")
    monkeypatch.setattr(building.typed_files, "read_before_linking", lambda dbt: None)
    dbt = SimpleNamespace(draft=SimpleNamespace(connection=None))
    try:
        building.link(dbt, IngestReport(files, [], [], ""))
    except CourtcastError as error:
        assert is_refused and "No row is a usable match" in str(error)
    else:
        assert not is_refused
