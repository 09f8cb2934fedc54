import pytest

from tests.dbt_project.cleaning.invented_rows import workbook
from tests.dbt_project.cleaning.questions import odds

SOUND = {"PSW": 1.3, "PSL": 3.8, "EXW": 1.28, "EXL": 3.5, "AvgW": 1.28, "AvgL": 3.6, "MaxW": 1.33, "MaxL": 3.9}
SOUND |= {"B365W": 1.25, "B365L": 3.75}
BOOKMAKERS = {"pinnacle", "expekt", "average", "best", "bet365"}
# The cells changed, the bookmakers that lose their pair, and the reason given.
FAULTS = {
    "winner's price missing": ({"PSW": ""}, {"pinnacle"}, "missing or not a number"),
    "two points": ({"PSL": "3..8"}, {"pinnacle"}, "missing or not a number"),
    "stray letters": ({"PSL": "x`3.8"}, {"pinnacle"}, "missing or not a number"),
    "zeros": ({"PSW": 0, "PSL": 0}, {"pinnacle"}, "not above 1"),
    "below one": ({"B365W": 0.97, "B365L": 29}, {"bet365"}, "not above 1"),
    "pair swapped": ({"PSW": 3.8, "PSL": 1.3}, {"pinnacle"}, "mirror"),
    "margin below nothing": ({"B365W": 3.2, "B365L": 2.5}, {"bet365"}, "margin"),
    "margin too high": ({"B365W": 1.1, "B365L": 1.1}, {"bet365"}, "margin"),
    "best below average": ({"MaxW": 1.26}, {"best", "average"}, "below the average"),
    "best absurdly high": ({"MaxL": 42586}, {"best"}, "margin"),
}
SOUND_ODDITIES = {
    "best below one bookmaker": {"MaxW": 1.29},
    "best with a small sure profit": {"MaxW": 1.4, "MaxL": 4.1},
    "decimal comma": {"PSL": "3,8"},
}


@pytest.fixture(scope="module")
def warehouse(load):
    changes = {name: fault[0] for name, fault in FAULTS.items()} | SOUND_ODDITIES
    return load(
        *(
            workbook("Ash A.", "Birch B.", f"{2000 + n}-03-05", **SOUND | cells)
            for n, cells in enumerate(changes.values())
        )
    )


@pytest.mark.parametrize("name", FAULTS)
def test_a_bad_pair_is_dropped_whole_and_listed(warehouse, name):
    _, dropped, reason = FAULTS[name]
    line = list(FAULTS).index(name) + 2
    assert set(odds(warehouse, f"season = {1998 + line}")) == BOOKMAKERS - dropped
    reasons = warehouse.column(f"select reason from analytics.rejected_rows where line = {line} and extent = 'cell'")
    assert [reason in text for text in reasons] == [True] * len(dropped)


@pytest.mark.parametrize("name", SOUND_ODDITIES)
def test_an_odd_but_sound_pair_is_kept(warehouse, name):
    kept = odds(warehouse, f"season = {2000 + len(FAULTS) + list(SOUND_ODDITIES).index(name)}")
    assert set(kept) == BOOKMAKERS
    assert kept["pinnacle"] == (1.3, 3.8)


def test_a_new_bookmaker_s_columns_load_and_other_columns_do_not(load):
    warehouse = load(
        workbook("Ash A.", "Birch B.", ZedW=1.5, ZedL=2.6, Draw=32, Level="x", **{"B&WW": 1.4, "B&WL": 2.8}),
        workbook("Cedar C.", "Dale D."),
    )
    assert odds(warehouse) == {"zed": (1.5, 2.6), "bwin": (1.4, 2.8)}
    assert warehouse.rows("select * from analytics.rejected_rows") == []


def test_a_price_is_listed_even_if_the_other_side_s_column_is_empty_throughout(load):
    warehouse = load(workbook("Ash A.", "Birch B.", PSW="", PSL=2.6))
    assert warehouse.column("select reason from analytics.rejected_rows") == [
        "pinnacle odds: a price is missing or not a number (blank, 2.6)"
    ]
