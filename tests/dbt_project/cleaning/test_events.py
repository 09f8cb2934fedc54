"""One name and one level for an event, across years and sources."""

import pytest

from tests.dbt_project.cleaning.invented_rows import plain, sackmann, tml, valuebetennis, workbook
from tests.dbt_project.cleaning.questions import matches

PAIR = ("Al Ash", "Bo Birch")
# The layout, the event as it is written there, and our name and level.
EVENTS = [
    (sackmann, {"event": "Us Open", "tourney_level": "G"}, "US Open", "slam"),
    (sackmann, {"event": "US Open", "tourney_level": "GS", "tour": "wta"}, "US Open", "slam"),
    (workbook, {"event": "Paris", "Tournament": "French Open", "Series": "Grand Slam"}, "Roland Garros", "slam"),
    (plain, {"tournament": "French Open", "tour": "atp"}, "Roland Garros", "slam"),
    (plain, {"tournament": "French Open"}, "French Open", "tour"),
    (valuebetennis, {"event": "Wimbledon - London", "categorie": "Grand Chelem"}, "Wimbledon", "slam"),
    (valuebetennis, {"event": "U.S. Open (juniors)", "categorie": ""}, "U.S. Open (juniors)", "itf"),
    (valuebetennis, {"event": "Orange Bowl", "categorie": ""}, "Orange Bowl", "itf"),
    (valuebetennis, {"event": "W75 Elmby", "categorie": "Challenger", "genre": "wta"}, "W75 Elmby", "itf"),
    (valuebetennis, {"event": "Nitto ATP Finals - Turin", "categorie": "Masters"}, "ATP Finals", "finals"),
    (sackmann, {"event": "Tour Finals", "tourney_level": "A"}, "ATP Finals", "finals"),
    (tml, {"event": "Masters Cup", "tourney_level": "F"}, "ATP Finals", "finals"),
    (tml, {"event": "ATP Challenger Tour Finals", "tourney_level": "C"}, "ATP Challenger Tour Finals", "challenger"),
    (sackmann, {"event": "NextGen Finals", "tourney_level": "F"}, "Next Gen Finals", "tour"),
    (sackmann, {"event": "WTA Finals", "tourney_level": "I", "tour": "wta"}, "WTA Finals", "finals"),
    (sackmann, {"tourney_id": "2015-0808", "tourney_level": "F", "tour": "wta"}, "WTA Finals", "finals"),
    (sackmann, {"tourney_id": "2016-1081", "tourney_level": "F", "tour": "wta"}, "WTA Elite Trophy", "tour"),
]


@pytest.fixture(scope="module")
def named(load):
    return load(*(layout(*PAIR, f"{2000 + n}-03-05", **cells) for n, (layout, cells, *_) in enumerate(EVENTS)))


@pytest.mark.parametrize("number", range(len(EVENTS)))
def test_the_name_decides_a_famous_or_misgraded_event(named, number):
    assert matches(named, "tournament, level", f"season = {2000 + number}") == [EVENTS[number][2:]]


def test_later_editions_take_the_name_that_a_link_has_taught_and_keep_their_own_spelling(load):
    warehouse = load(
        sackmann(*PAIR, "2019-03-04", "Canada Masters", tourney_level="M"),
        valuebetennis(*PAIR, "2019-03-05", "Oak Bank Open - Toronto", categorie="Masters"),
        valuebetennis(*PAIR, "2020-03-03", "Yew Bank Open - Toronto", categorie="Masters"),
        tml(*PAIR, "2021-03-01", "CANADA", tourney_level="M"),
    )
    assert matches(warehouse, "tournament") == ["Canada Masters"] * 3
    assert warehouse.column("select source_name from analytics.event_sources order by start_date, source") == [
        *("Canada Masters", "Oak Bank Open - Toronto", "Yew Bank Open - Toronto", "CANADA")
    ]


def test_a_slip_in_a_name_is_mended_by_the_event_s_number_but_another_town_is_not(load):
    names = ["Elmbury", "Elmbury", "Elmbrry", "Firton"]
    warehouse = load(*(tml(*PAIR, f"202{n}-03-02", name, tourney_id=f"202{n}-77") for n, name in enumerate(names)))
    assert matches(warehouse, "tournament") == ["Elmbury"] * 3 + ["Firton"]


def test_two_events_of_a_season_in_one_town_keep_their_names(load):
    warehouse = load(workbook(*PAIR, Tournament="Oak Cup"), workbook(*PAIR, "2019-09-03", Tournament="Yew Cup", ATP=2))
    assert matches(warehouse, "tournament") == ["Oak Cup", "Yew Cup"]


def test_a_row_under_another_event_s_id_goes_by_its_name_and_date(load):
    warehouse = load(
        tml("Cy Cedar", "Di Dale", tourney_id="2019-1"),
        tml("Al Ash", "Ed Elm", tourney_id="2019-2"),
        tml("Bo Birch", "Al Ash", "2019-04-01", "Firton", tourney_id="2019-2", round="R64"),
        tml("Bo Birch", "Flo Fir", "2019-04-01", "Firton", tourney_id="2019-2"),
    )
    assert matches(warehouse, "tournament, loser") == [
        *(("Elmby", "Ed Elm"), ("Elmby", "Di Dale"), ("Firton", "Al Ash"), ("Firton", "Flo Fir"))
    ]


def test_qualifying_filed_as_a_second_main_draw_comes_first(load):
    def draw(family):
        names = [f"Al {family}{n}" for n in range(32)]
        yield from (sackmann(names[n], names[n + 16]) for n in range(16))
        yield from (sackmann(names[n], names[n + 8], round="R16") for n in range(8))

    main = [*draw("Ash"), sackmann("Al Ash0", "Al Ash4", round="QF")]
    warehouse = load(*main, sackmann("Cy Cedar", "Di Dale", event="Firton"), *draw("Birch"))
    assert matches(warehouse, "round", "winner = 'Al Birch0'") == ["Q1", "Q2"]
    assert matches(warehouse, "round", "winner = 'Al Ash0'") == ["R32", "R16", "QF"]
