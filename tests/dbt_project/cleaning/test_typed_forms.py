"""Cells as spreadsheets and people write them give the same matches and features as the clean files."""

import re
import unicodedata
from datetime import date

import pytest

from tests.dbt_project.cleaning.invented_rows import (
    Row,
    biography,
    plain,
    ranking,
    sackmann,
    serve_counts,
    tml,
    valuebetennis,
    workbook,
)
from tests.dbt_project.cleaning.questions import everything, player_names, rejections

EVENT_CELLS = {"winner_rank": 1234, "loser_rank": 12, "winner_rank_points": 11000, "minutes": 105, "best_of": 5}
EVENT_CELLS |= {"winner_age": 21.5, "loser_age": 30.25, "winner_entry": "WC", "loser_hand": "L", **serve_counts()}
EVENT_CELLS |= {"winner_ioc": "NOR", "score": "6-4 6-3 6-2"}
# No two sources share a match, so none can make up for a cell that another lost.
CLEAN = [
    sackmann("Al O'Ash", "Bo van Birch", event="Elm Bay", **EVENT_CELLS),
    sackmann("Al O'Ash", "Cy Cedar", event="Elm Bay", round="QF", score="6-4 RET"),
    sackmann("Al O'Ash", "Di Dale", "2018-03-05", "Gorse 125", tourney_level="I", winner_rank=900),
    sackmann("Al O'Ash", "Ed Elm", "2017-03-06", "Holm", tourney_level="C", tourney_id="2017-W-ITF-NOR-01A"),
    sackmann("Al O'Ash", "Ed Elm", "2016-03-07", "Ivy", tourney_level="25"),
    biography("Al O'Ash", "19970901"),
    ranking("Al O'Ash", "20190204", 1300, points=1020),
    tml("Flo Fir", "Al O'Ash", "2020-03-02", "Queen's Club", tourney_level="500", indoor="I", **EVENT_CELLS),
    tml("Flo Fir", "Cy Cedar", "2020-04-05", "Juniper", tourney_level="C"),
    valuebetennis("Gus Gorse", "Al O'Ash", "2021-03-02", cote1_cloture=1.5, cote2_cloture=2.75, duree_min=101),
    valuebetennis("Gus Gorse", "Cy Cedar", "2021-03-05", tour=9),
    workbook("O'Ash A.", "Holm H.", "2022-03-01", WRank=1100, WPts=2500, PSW=1.25, PSL=4.2, Court="Indoor"),
    workbook("O'Ash A.", "Ivy I.", "2022-03-06", score="6-1", Round="The Final", Comment="Retired", **{"Best of": 5}),
    workbook("Holm H.", "Ivy I.", "2022-06-06", "Larch", Series="Masters Cup", Comment="Awarded"),
    plain("Jo D'Oak", "Kit Kalé", tournament="Club Cup", round="Round 1", tour="wta", winner_odds=1.5, loser_odds=2.5),
    plain("Jo D'Oak", "Lu Lime", "2019-03-07", tournament="Club Cup", round="SF", tour="wta", best_of=5),
]
DATES = ("date", "tourney_date", "dob", "ranking_date")
KEYWORDS = ("surface", "round", "comment", "court", "series", "tourney_level", "categorie", "genre", "tour", "indoor")
KEYWORDS += ("winner_entry", "loser_hand", "winner_ioc")


def numbers(pattern, rewrite):
    return lambda header, cell: rewrite(cell) if header not in DATES and re.fullmatch(pattern, cell) else cell


def dates(rewrite):
    return lambda header, cell: rewrite(date.fromisoformat(cell[:10])) if header in DATES else cell


FORMS = {
    "decimal commas": numbers(r"\d+\.\d+", lambda cell: cell.replace(".", ",")),
    "thousands with commas": numbers(r"\d+", lambda cell: f"{int(cell):,}"),
    "thousands with points": numbers(r"\d+", lambda cell: f"{int(cell):,}".replace(",", ".")),
    "thousands with spaces": numbers(r"\d+", lambda cell: f"{int(cell):,}".replace(",", "\u202f")),
    "whole numbers with a point": numbers(r"\d+", lambda cell: f"{cell}.0"),
    "whole numbers with a comma": numbers(r"\d+", lambda cell: f"{cell},00"),
    "exponents": numbers(r"[\d.]+", lambda cell: f"{float(cell):.6E}"),
    "compact dates with a point": dates(lambda day: f"{day:%Y%m%d}.0"),
    "compact dates with thousands": dates(lambda day: f"{int(f'{day:%Y%m%d}'):,}"),
    "compact dates with exponents": dates(lambda day: f"{int(f'{day:%Y%m%d}'):.7E}"),
    "serial dates": dates(lambda day: str((day - date(1899, 12, 30)).days)),
    "month names": dates(lambda day: f"{day.day} {day:%b %Y}"),
    "times": dates(lambda day: f"{day}T13:30:00Z"),
    "no-break spaces": lambda _, cell: cell.replace(" ", "\u00a0"),
    "separate accents": lambda _, cell: unicodedata.normalize("NFD", cell),
    "minutes with their unit": lambda header, cell: f"{cell} min" if header in ("minutes", "duree_min") else cell,
    "curly apostrophes": lambda _, cell: cell.replace("'", "’"),
    "keywords with a period": lambda header, cell: f"{cell}." if header in KEYWORDS and cell[0].isalpha() else cell,
}


def retyped(form):
    return [Row(row.file, {key: form(key.lower(), str(cell)) for key, cell in row.cells.items()}) for row in CLEAN]


@pytest.fixture(scope="module")
def clean(load):
    warehouse = load(*CLEAN)
    assert warehouse.rows("select * from analytics.rejected_rows") == []
    return everything(warehouse)


@pytest.mark.parametrize("form", FORMS)
def test_a_form_changes_nothing(load, clean, form):
    assert everything(load(*retyped(FORMS[form]))) == clean


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_how_names_are_shown(load, clean, case):
    recased = everything(load(*retyped(lambda _, cell: case(cell))))
    assert recased["features.match_features"] == clean["features.match_features"]
    assert str(recased).lower() == str(clean).lower()


def test_names_in_several_scripts_are_read_as_written(load):
    names = ["Zoë Ash", "林木森山" * 3]
    warehouse = load(*(sackmann(*names, round=name, **EVENT_CELLS) for name in ("QF", "SF", "F")))
    assert player_names(warehouse) == names


def test_total_and_units_rows_are_rejected(load, clean):
    last_rows = {row.file: row for row in CLEAN if row.file != "atp_players.csv"}.values()
    totals = [Row(row.file, {next(iter(row.cells)): "Total"}) for row in last_rows]
    units = [Row(row.file, {key: f"({key})" for key in row.cells}) for row in last_rows]
    for row in units:
        row.cells.update({key: "yyyy-mm-dd" for key in row.cells if key.lower() in DATES})
    warehouse = load(*units, *CLEAN, *totals)
    assert len(rejections(warehouse)) == 2 * len(last_rows)
    assert everything(warehouse) == clean
