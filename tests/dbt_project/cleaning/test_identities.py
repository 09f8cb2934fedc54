"""One id for each person, whatever the sources call them."""

import pytest

from tests.dbt_project.cleaning.invented_rows import (
    biography,
    override,
    player_id,
    sackmann,
    tml,
    valuebetennis,
    workbook,
)
from tests.dbt_project.cleaning.questions import feature, matches, player_names, rejections, roles

SPELLINGS = {
    " Ashby J.": "Jan Ashby",
    "Birchova, M.": "Mia Birchova",
    "Cedarman P..": "Pio Cedarman",
    "Dàlcanu E.": "Eli Dalcanu",
    "Elms-T. L.": "Lu Elms Tio",
    "Fang Ze": "Ze Fang",
    "Gorsic": "Ando Gorsic",
    "Del Holm J.M.": "Jon Mats del Holm",
    "O’Ivy C.": "Con Oivy",
}


def two_ids(born_again="19950607"):
    return [
        sackmann("Al Ash", "Bo Birch", winner_id=1),
        sackmann("Al Ash", "Cy Cedar", "2019-04-01", "Firton", winner_id=2),
        biography("Al Ash", "19950607", player_id=1, wikidata_id="Q1"),
        biography("Al Ash", born_again, player_id=2, wikidata_id="Q1"),
    ]


@pytest.fixture(scope="module")
def spelt(load):
    return load(
        *(sackmann(name, f"Bo Oak{n}") for n, name in enumerate(SPELLINGS.values())),
        *(workbook(spelling, f"Oak{n} B.") for n, spelling in enumerate(SPELLINGS)),
    )


@pytest.mark.parametrize("name", SPELLINGS.values(), ids=SPELLINGS)
def test_a_workbook_s_spelling_links_to_the_full_name(spelt, name):
    assert matches(spelt, "is_date_estimated", f"winner = '{name}'") == [False]
    assert len(player_names(spelt)) == 2 * len(SPELLINGS)


def test_spellings_of_one_name_are_one_player_in_a_workbook_alone(load):
    spellings = ["Ash-Elm J.M.", "Ash Elm J.M", "Àsh-Elm, J. M..", "ASH ELM J-M."]
    warehouse = load(*(workbook(name, "Birch B.", f"201{n}-03-05") for n, name in enumerate(spellings)))
    assert len(set(matches(warehouse, "winner_id"))) == 1


def test_two_ids_with_one_name_and_birth_date_are_one_person(load):
    warehouse = load(*two_ids())
    assert matches(warehouse, "winner_id") == ["atp-1", "atp-1"]
    assert feature(warehouse, "matches_35_days", "Al Ash") == {"Bo Birch": 0, "Cy Cedar": 1}


def test_an_id_labelled_as_a_duplicate_joins_the_real_one(load):
    warehouse = load(
        sackmann("DUPE Al Ash", "Bo Birch", winner_id=1, winner_ioc="NOR"),
        sackmann("Al Ash", "Cy Cedar", round="F", winner_id=2, winner_ioc="NOR"),
    )
    assert matches(warehouse, "winner_id, winner") == [("atp-2", "Al Ash")] * 2


def test_namesakes_born_on_different_days_stay_apart(load):
    assert matches(load(*two_ids(born_again="19720801")), "winner_id") == ["atp-1", "atp-2"]


def test_a_match_from_before_a_player_s_birth_is_a_namesake_s(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", "1999-03-01"),
        sackmann("Al Ash", "Cy Cedar", "2023-03-06"),
        biography("Al Ash", "20030930"),
    )
    assert matches(warehouse, "winner_id") == [player_id("Al Ash") + "-namesake", player_id("Al Ash")]


def test_a_changed_surname_is_learnt_from_opponent_score_and_rank(load):
    warehouse = load(
        sackmann("Kay Ash", "Bo Birch", winner_rank=30, loser_rank=55),
        workbook("Zelkova K.", "Birch B.", WRank=30, LRank=55),
        workbook("Zelkova K.", "Cedar C.", "2019-05-07", "Firton"),
    )
    assert matches(warehouse, "winner") == ["Kay Ash", "Kay Ash"]


def test_one_spelling_serves_several_players(load):
    warehouse = load(
        sackmann("Abe Ash", "Bo Birch", "2005-03-07"),
        sackmann("Ari Ash", "Cy Cedar", "2019-03-04"),
        workbook("Ash A.", "Birch B.", "2005-03-08"),
        workbook("Ash A.", "Dale D.", "2005-05-03", "Firton"),
        workbook("Ash A.", "Cedar C.", "2019-03-05"),
        workbook("Ash A.", "Elm E.", "2019-05-07", "Firton"),
    )
    assert matches(warehouse, "winner") == ["Abe Ash", "Abe Ash", "Ari Ash", "Ari Ash"]


def test_twins_are_told_apart_by_longer_initials(load):
    warehouse = load(
        sackmann("Kay Ash", "Bo Birch"),
        sackmann("Kris Ash", "Cy Cedar"),
        workbook("Ash Kr.", "Ash Ka.", "2019-05-07", "Firton"),
    )
    assert matches(warehouse, "winner, loser")[-1] == ("Kris Ash", "Kay Ash")


def test_a_row_that_names_the_wrong_person_takes_the_linked_row_s(load):
    warehouse = load(
        sackmann("Lu Ash", "Bo Birch", winner_rank=634, loser_rank=80),
        sackmann("Lee Ashova", "Cy Cedar", "2019-05-06", "Firton", winner_rank=13),
        workbook("Ashova L.", "Birch B.", WRank=13, LRank=80),
        workbook("Ashova L.", "Cedar C.", "2019-05-07", "Firton", WRank=13),
    )
    assert matches(warehouse, "winner, winner_rank") == [("Lu Ash", 634), ("Lee Ashova", 13)]


def test_a_learnt_spelling_links_a_match_whose_other_name_and_score_are_wrong(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch"),
        sackmann("Al Ash", "Cy Cedar", round="QF"),
        workbook("Ash A.", "Birch B."),
        workbook("Ash A.", "Zelkova Z.", "2019-03-08", score="6-0 6-0", Round="Quarterfinals"),
    )
    assert roles(warehouse) == ["new", "new", "linked", "linked"]


def test_two_changed_surnames_link_once_one_is_learnt_whatever_the_event_s_grade(load):
    warehouse = load(
        sackmann("Kay Ash", "Bo Birch", winner_rank=30, loser_rank=55),
        workbook("Zelkova K.", "Birch B.", WRank=30, LRank=55),
        sackmann("Kay Ash", "Cy Cedar", "2019-05-06", "Firton", tourney_level="PM"),
        workbook("Zelkova K.", "Yew C.", "2019-05-07", "Firton", Series="Premier"),
    )
    assert roles(warehouse) == ["new", "new", "linked", "linked"]


@pytest.mark.parametrize("later", [tml, valuebetennis])
def test_a_career_that_overlaps_two_sources_keeps_one_id_under_another_name(load, later):
    warehouse = load(
        sackmann("Sasha Ash", "Bo Birch"), later("Alex Ash", "Bo Birch"), later("Alex Ash", "Cy Cedar", "2020-03-02")
    )
    assert matches(warehouse, "winner_id") == [player_id("Sasha Ash")] * 2


@pytest.mark.parametrize(("later", "name"), [(tml, "Ál Ash"), (valuebetennis, "Al Ash"), (workbook, "Ash A.")])
def test_a_career_that_passes_to_another_source_without_overlap_keeps_one_id_and_rating(load, later, name):
    warehouse = load(sackmann("Al Ash", "Bo Birch"), later(name, "Cy Cedar", "2020-03-02"))
    assert matches(warehouse, "winner_id") == [player_id("Al Ash")] * 2
    assert feature(warehouse, "elo", "Al Ash")["Cy Cedar"] > 1500


def test_a_younger_namesake_in_a_later_source_is_a_new_player(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", winner_age=35), tml("Al Ash", "Cy Cedar", "2020-03-02", winner_age=18)
    )
    assert len(set(matches(warehouse, "winner_id"))) == 2


def test_an_override_joins_two_ids_and_its_removal_parts_them(load, tmp_path):
    rows = [sackmann("Kay Ash", "Bo Birch", winner_id=1), sackmann("Kay Elm", "Cy Cedar", round="F", winner_id=2)]
    warehouse = load(*rows, override("ATP-2", "atp-1"), folder=tmp_path)
    assert matches(warehouse, "winner_id") == ["atp-1", "atp-1"]
    (tmp_path / "overrides.csv").write_text("player_id,same_as\n")
    assert matches(warehouse.load(tmp_path), "winner_id") == ["atp-1", "atp-2"]


def test_a_blank_override_keeps_an_id_apart(load):
    assert matches(load(*two_ids(), override("atp-2")), "winner_id") == ["atp-1", "atp-2"]


def test_a_blank_override_works_on_either_of_the_two_ids(load):
    assert matches(load(*two_ids(), override("atp-1")), "winner_id") == ["atp-1", "atp-2"]


def test_a_blank_override_and_a_filled_one_move_a_wrongly_joined_id(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", winner_id=1),
        sackmann("Alf Elm", "Cy Cedar", winner_id=2),
        tml("Al Ash", "Di Dale", "2020-03-02", winner_id="A1"),
        override("atp-tml-A1"),
        override("atp-tml-A1", "atp-2"),
    )
    assert matches(warehouse, "winner_id") == ["atp-1", "atp-2", "atp-2"]


def test_an_override_of_an_unknown_id_is_rejected(load):
    (reason,) = rejections(load(sackmann("Al Ash", "Bo Birch"), override("atp-404", player_id("Al Ash"))))
    assert reason.startswith("the override names an unknown id")


@pytest.mark.parametrize(
    ("name", "born", "is_one"),
    [
        ("Al Mae Ash", "19950607", True),
        ("Al Ash Clar", "19950607", True),
        ("Al Ash", "19950612", True),
        ("Al Ash", "19950706", True),
        ("Al Ash", "19951120", False),
        ("Abe Ash", "19950607", False),
    ],
)
def test_two_ids_that_differ_by_a_further_name_or_a_mistyped_birth_date(load, name, born, is_one):
    warehouse = load(
        sackmann(name, "Bo Birch", winner_id=1, winner_ioc="NOR"),
        *(sackmann("Al Ash", "Cy Cedar", f"202{n}-03-02", winner_id=2, winner_ioc="NOR") for n in range(2)),
        biography(name, born, player_id=1),
        biography("Al Ash", "19950607", player_id=2),
    )
    assert matches(warehouse, "winner_id, winner")[0] == (("atp-2", "Al Ash") if is_one else ("atp-1", name))
    old_id = "select player_id from analytics.player_sources where source_player_id = 'atp-1'"
    assert warehouse.value(old_id) == ("atp-2" if is_one else "atp-1")


def test_a_second_id_that_is_in_no_player_list_is_joined_by_its_age(load):
    warehouse = load(
        sackmann("Ye Xin Ash", "Bo Birch", winner_ioc="NOR"),
        sackmann("Ye-Xin Ash", "Cy Cedar", "2020-03-02", winner_ioc="NOR", winner_age=24.7),
        biography("Ye Xin Ash", "19950607"),
    )
    assert len(set(matches(warehouse, "winner_id"))) == 1


def test_twins_in_one_draw_stay_apart_though_one_name_holds_the_other(load):
    warehouse = load(
        sackmann("Mia Ash", "Bo Birch"),
        sackmann("Mia Jo Ash", "Cy Cedar", score="6-1 6-1"),
        *(biography(name, "19950607") for name in ("Mia Ash", "Mia Jo Ash")),
    )
    assert len(set(matches(warehouse, "winner_id"))) == 2


def test_a_right_name_under_another_s_id_goes_to_its_owner_without_that_id_s_rank(load):
    warehouse = load(
        *(tml("Al Ash", "Bo Birch", f"201{n}-03-04", winner_id="A1", winner_rank=9) for n in range(3)),
        tml("Al Cedar", "Bo Birch", "2014-03-03", winner_id="C1"),
        tml("Al Cedar", "Al Ash", "2015-03-02", winner_id="A1", loser_id="A1", winner_rank=9),
        tml("Di Dale", "Bo Birch", "2016-03-07", winner_id="A1", winner_rank=9),
    )
    assert matches(warehouse, "winner_id, winner_rank")[2:] == [
        *(("atp-tml-A1", 9), ("atp-tml-C1", None), ("atp-tml-C1", None), ("atp-tml-di-dale", None))
    ]


def test_a_veteran_s_id_gives_up_the_matches_of_a_young_namesake(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", "2002-03-04", winner_age=18),
        sackmann("Abe Al Ash", "Cy Cedar", "2021-03-01", winner_age=17),
        *(sackmann("Al Ash", "Cy Cedar", f"2022-{n:02}-14", f"Town{n}", winner_age=38) for n in range(1, 11)),
    )
    assert matches(warehouse, "winner") == ["Al Ash"] + ["Abe Al Ash"] * 11


@pytest.mark.parametrize("name", ["Al Harry Ash", "Al Antoni Ash Clar", "Al Ash (RUS)", "Al Ash (2003)", "Al Ash 2"])
def test_a_legal_or_tagged_name_links_even_with_a_score_that_stops_short(load, name):
    warehouse = load(tml("Al Ash", "Bo Birch"), valuebetennis(name, "Bo Kent Birch", score="6-4 3-3"))
    assert roles(warehouse) == ["new", "linked"]
    assert player_names(warehouse) == ["Al Ash", "Bo Birch"]


def test_a_tagged_namesake_is_not_the_player_whose_id_the_links_have_shown(load):
    warehouse = load(
        tml("Al Ash", "Bo Birch"),
        valuebetennis("Al Ash", "Bo Birch"),
        valuebetennis("Al Ash 2", "Cy Cedar (2003)", "2019-06-04", "M15 Firton", categorie="ITF"),
    )
    assert player_names(warehouse) == ["Al Ash", "Al Ash", "Bo Birch", "Cy Cedar"]
