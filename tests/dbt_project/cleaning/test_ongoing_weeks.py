"""TennisMyLife's files, fetched and loaded week by week."""

from courtcast.warehouse.fetch.mirror import fetch
from tests.dbt_project.cleaning.compiled_project import Warehouse
from tests.dbt_project.cleaning.invented_rows import tml
from tests.dbt_project.cleaning.questions import everything, matches, roles
from tests.loopback_site import serving

JANUARY = tml("Al Ash", "Bo Birch", "2024-01-08", "Alder")
MISTAKEN = tml("Di Dale", "Cy Cedar", "2024-03-04")
CORRECTED = tml("Cy Cedar", "Di Dale", "2024-03-04")
CHALLENGER = tml("Ed Elm", "Flo Fir", "2024-03-04", "Gorse", tourney_level="C")
WOMEN = tml("Gia Holm", "Ida Ivy", "2024-03-04", "Holly")
LATER = tml("Al Ash", "Cy Cedar", "2024-03-11", "Juniper")
FILES = (
    "2024",
    "2024_challenger",
    "2024_wta",
    "ongoing_tourneys",
    "challenger_ongoing_tourneys",
    "wta_ongoing_tourneys",
)
WEEKS = [
    ([JANUARY], [], [], [MISTAKEN], [CHALLENGER], [WOMEN]),
    ([JANUARY], [], [], [LATER], [], []),
    ([JANUARY, CORRECTED], [CHALLENGER], [WOMEN], [LATER], [], []),
]


def published(rows):
    lines = [JANUARY.cells, *(row.cells.values() for row in rows)]
    return "".join(",".join(map(str, line)) + "\n" for line in lines).encode()


def test_no_match_vanishes_and_the_end_equals_one_load_of_the_last_week(models, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    warehouse, winners = Warehouse(models), []
    with serving({}, tmp_path, 2024) as site:
        for week in WEEKS:
            site.files = {f"/tml/{name}.csv": published(rows) for name, rows in zip(FILES, week, strict=True)}
            assert fetch(site.settings)[0].problems == []
            winners.append(sorted(matches(warehouse.load(tmp_path), "winner")))
            assert len(roles(warehouse)) == warehouse.value("select sum(row_count) from raw.files") == len(winners[-1])
    assert winners == [
        ["Al Ash", "Di Dale", "Ed Elm", "Gia Holm"],
        ["Al Ash", "Al Ash", "Di Dale", "Ed Elm", "Gia Holm"],
        ["Al Ash", "Al Ash", "Cy Cedar", "Ed Elm", "Gia Holm"],
    ]
    at_once = Warehouse(models).load(tmp_path)
    files = "select label, sha256, row_count from raw.files where row_count > 0 order by all"
    assert warehouse.rows(files) == at_once.rows(files)
    assert everything(warehouse) == everything(at_once)
