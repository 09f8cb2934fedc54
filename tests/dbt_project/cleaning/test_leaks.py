"""Nothing that was unknown before a match may reach its features."""

import math

import pytest

from tests.dbt_project.cleaning.invented_rows import biography, ranking, sackmann, workbook
from tests.dbt_project.cleaning.questions import feature, matches

UNRATED = 1500


def test_sides_follow_neither_the_result_nor_the_ids(load):
    pairs = [(f"Al Ash{number}", f"Bo Birch{number}", number) for number in range(1, 201)]
    sides = "select player1_id, player2_id, match_id from analytics.matches order by all"
    lower_wins = load(*(sackmann(al, bo, winner_id=n, loser_id=500 + n) for al, bo, n in pairs))
    higher_wins = load(*(sackmann(bo, al, loser_id=n, winner_id=500 + n) for al, bo, n in pairs))
    assert lower_wins.rows(sides) == higher_wins.rows(sides)
    assert 80 <= sum(matches(lower_wins, "player1_won")) <= 120


def test_a_known_hand_height_or_birth_date_changes_nothing_for_an_unranked_player(load):
    features = "select * from features.match_features"
    unknown = load(sackmann("Al Ash", "Bo Birch", winner_hand="U"))
    known = load(
        sackmann("Al Ash", "Bo Birch", winner_hand="L", winner_ht=190, winner_age=19.2, loser_age=25),
        biography("Al Ash", "20000101", hand="L", height=190, wikidata_id="Q1"),
    )
    assert known.rows(features) == unknown.rows(features)


def test_age_shows_from_the_first_rank_and_the_hand_from_rank_200(load):
    cells = {"winner_hand": "L", "loser_rank": 50, "loser_age": 25}
    warehouse = load(
        biography("Al Ash", "20000101"),
        sackmann("Al Ash", "Bo Birch", "2018-03-05", **cells),
        sackmann("Al Ash", "Cy Cedar", "2019-03-04", winner_rank=201, **cells),
        sackmann("Al Ash", "Di Dale", "2020-03-02", winner_rank=200, **cells),
    )
    assert feature(warehouse, "is_left_handed", "Al Ash") == {"Bo Birch": 0, "Cy Cedar": 0, "Di Dale": 1}
    ages = {"Bo Birch": None, "Cy Cedar": 19.17, "Di Dale": 20.17}
    assert feature(warehouse, "age", "Al Ash") == pytest.approx(ages, abs=0.01)


def test_one_missing_birth_date_hides_both_ages(load):
    warehouse = load(sackmann("Al Ash", "Bo Birch", winner_rank=10, loser_rank=20, winner_age=22))
    assert warehouse.rows("select player1_age, player2_age, age_diff from features.match_features") == [(None,) * 3]


def test_a_linked_day_replaces_the_event_s_date_even_if_it_is_earlier(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", "2019-03-04"),
        workbook("Ash A.", "Birch B.", "2019-03-03"),
        sackmann("Al Ash", "Cy Cedar", "2019-03-04", round="F"),
    )
    assert matches(warehouse, "day, is_date_estimated") == [("2019-03-03", False), ("2019-03-09", True)]


def test_an_event_that_began_earlier_does_not_reveal_its_later_rounds(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", "2019-03-04", tourney_level="G", round="F"),
        sackmann("Al Ash", "Cy Cedar", "2019-03-11", "Firton"),
    )
    assert feature(warehouse, "elo", "Al Ash")["Cy Cedar"] == UNRATED


def test_rounds_set_the_order_and_match_numbers_and_lines_do_not(load):
    rounds = ["Q1", "Q2", "Q4", "Q5", "ER", "RR", "R32", "R16", "QF", "SF", "BR", "F"]
    warehouse = load(
        *(sackmann("Al Ash", f"Bo {name}x", round=name, match_num=n) for n, name in enumerate(reversed(rounds)))
    )
    assert feature(warehouse, "matches_35_days", "Al Ash") == {f"Bo {name}x": n for n, name in enumerate(rounds)}
    assert matches(warehouse, "round", "is_qualifying") == rounds[:4]


def test_qualifying_under_its_own_event_id_comes_before_the_main_draw(load):
    warehouse = load(sackmann("Al Ash", "Bo Birch"), sackmann("Al Ash", "Cy Cedar", event="Elmby Q", round="Q3"))
    assert feature(warehouse, "matches_35_days", "Al Ash") == {"Cy Cedar": 0, "Bo Birch": 1}


def test_round_robin_matches_are_simultaneous_unless_linked(load):
    group = [sackmann("Al Ash", name, round="RR", match_num=n) for n, name in enumerate(["Bo Birch", "Cy Cedar"])]
    assert feature(load(*group), "elo", "Al Ash") == {"Bo Birch": UNRATED, "Cy Cedar": UNRATED}
    linked = load(
        *group,
        workbook("Ash A.", "Birch B.", "2019-03-07", Round="Round Robin"),
        workbook("Ash A.", "Cedar C.", "2019-03-05", Round="Round Robin"),
    )
    assert feature(linked, "matches_35_days", "Al Ash") == {"Cy Cedar": 0, "Bo Birch": 1}


def test_satellite_legs_are_played_in_successive_weeks(load):
    leg = {"tourney_level": "S", "date": "2004-01-05"}
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", tourney_id="2004-M-SA-XYZ-01A-2004c", **leg),
        sackmann("Al Ash", "Bo Birch", tourney_id="2004-M-SA-XYZ-01A-2004b", **leg),
        sackmann("Al Ash", "Cy Cedar", tourney_id="2004-M-SA-XYZ-01A-2004a", round="F", **leg),
    )
    days = [("Cy Cedar", "2004-01-10"), ("Bo Birch", "2004-01-13"), ("Bo Birch", "2004-01-20")]
    assert matches(warehouse, "loser, day") == days


def test_team_ties_of_one_date_are_simultaneous(load):
    names = ["Bo Birch", "Cy Cedar"]
    warehouse = load(*(sackmann("Al Ash", name, event=f"Tie {name}", tourney_level="D", round="RR") for name in names))
    assert feature(warehouse, "elo", "Al Ash") == dict.fromkeys(names, UNRATED)


def test_two_events_on_one_date_do_not_feed_each_other(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", event="Elmby"),
        sackmann("Al Ash", "Cy Cedar", event="Firton", round="F"),
        sackmann("Al Ash", "Di Dale", "2019-03-11", "Gorse"),
    )
    assert feature(warehouse, "matches_35_days", "Al Ash") == {"Bo Birch": 0, "Cy Cedar": 0, "Di Dale": 2}


def test_a_fortnight_s_event_and_another_of_the_same_date_do_not_feed_each_other(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", event="Elmby", tourney_level="G", round="QF"),
        sackmann("Al Ash", "Cy Cedar", event="Firton"),
    )
    assert feature(warehouse, "matches_35_days", "Al Ash") == {"Bo Birch": 0, "Cy Cedar": 0}


def test_two_events_on_one_date_do_not_feed_each_other_when_one_has_real_days(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", event="Elmby"),
        workbook("Ash A.", "Birch B.", "2019-03-04"),
        sackmann("Al Ash", "Cy Cedar", event="Firton"),
    )
    assert feature(warehouse, "matches_35_days", "Al Ash") == {"Bo Birch": 0, "Cy Cedar": 0}


def test_a_match_sees_its_own_rank_but_not_next_week_s_list(load):
    warehouse = load(sackmann("Al Ash", "Bo Birch", winner_rank=90), ranking("Al Ash", "20190311", 40))
    assert feature(warehouse, "log_rank", "Al Ash") == {"Bo Birch": pytest.approx(math.log(90))}


def test_a_walkover_updates_nothing(load):
    warehouse = load(sackmann("Al Ash", "Bo Birch", score="W/O"), sackmann("Al Ash", "Cy Cedar", round="R16"))
    assert feature(warehouse, "elo", "Al Ash")["Cy Cedar"] == UNRATED
