"""Faults of TennisMyLife's and Valuebetennis's files."""

from tests.dbt_project.cleaning.invented_rows import Row, number_of, sackmann, serve_counts, tml, valuebetennis
from tests.dbt_project.cleaning.questions import feature, matches, odds, player_names, rejections, roles


def test_tml_repeats_sackmann_under_other_keys_and_dates(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", tourney_id="2019-0421"),
        tml("Al Ash", "Bo Birch", "2019-03-06", tourney_id="2019-421", match_num=77),
    )
    assert roles(warehouse) == ["new", "linked"]
    assert player_names(warehouse) == ["Al Ash", "Bo Birch"]


def test_a_tml_id_of_digits_is_not_sackmann_s_and_survives_losing_its_zeros(load):
    warehouse = load(
        sackmann("Cy Cedar", "Di Dale", winner_id=1),
        tml("Al Ash", "Bo Birch", winner_id="000001", tourney_level="500", indoor=""),
        Row("ATP_Database.csv", {"id": 1, "player": "Al Ash", "birthdate": "19950607", "ioc": "NOR"}),
    )
    born = "select player_id, cast(birth_date as varchar) from analytics.players where country = 'NOR'"
    assert warehouse.rows(born) == [("atp-tml-1", "1995-06-07")]
    assert matches(warehouse, "winner, level") == [("Al Ash", "tour"), ("Cy Cedar", "tour")]


def test_a_tml_challenger_dated_by_its_final_is_played_in_the_week_before(load):
    warehouse = load(
        tml("Al Ash", "Bo Birch", "2019-03-10", tourney_level="C"),
        tml("Cy Cedar", "Di Dale", "2019-03-09", "Firton", tourney_level="C"),
        tml("Ed Elm", "Flo Fir", "2019-03-04", "Gorse", tourney_level="C"),
    )
    assert matches(warehouse, "day") == ["2019-03-05"] * 3


def test_a_tml_challenger_dated_by_its_final_links_to_its_own_week(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", "2019-03-04", tourney_level="C"),
        sackmann("Al Ash", "Bo Birch", "2019-03-11", "Firton", tourney_level="C"),
        tml("Al Ash", "Bo Birch", "2019-03-10", tourney_level="C", minutes=80),
    )
    assert matches(warehouse, "tournament, minutes") == [("Elmby", 80), ("Firton", None)]


def test_a_tml_event_dated_months_off_links_by_its_code_and_learnt_ids(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch"),
        tml("Al Ash-Oak", "Bo Birch"),
        sackmann("Al Ash", "Bo Birch", "2019-10-07", "Firton", tourney_id="2019-0576", score="6-1 6-1"),
        tml("Al Ash-Oak", "Bo Birch", "2019-01-07", "Firton", tourney_id="2019-576", score="6-1 6-1"),
        sackmann("Al Ash", "Cy Cedar", "2019-10-07", "Firton", tourney_id="2019-0576", round="F"),
        tml("Al Ash-Oak", "Cy Cedar-Yew", "2019-01-07", "Firton", tourney_id="2019-576", round="F"),
    )
    assert roles(warehouse) == ["new"] * 3 + ["linked"] * 3


def test_one_pair_in_one_event_is_one_match_though_round_and_score_differ(load):
    cup = {"event": "ATP Cup", "tourney_id": "2019-8888"}
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", round="SF", **cup), tml("Al Ash", "Bo Birch", score="6-3 6-4", **cup)
    )
    assert roles(warehouse) == ["new", "linked"]


def test_tml_gives_match_days_from_2026(load):
    warehouse = load(tml("Al Ash", "Bo Birch", "2026-01-06"), tml("Al Ash", "Cy Cedar", "2026-01-11", round="F"))
    assert matches(warehouse, "day, is_date_estimated") == [("2026-01-06", False), ("2026-01-11", False)]
    assert len(set(matches(warehouse, "event_id"))) == 1


def test_a_tml_event_with_several_dates_keeps_its_rounds_in_order(load):
    warehouse = load(tml("Al Ash", "Bo Birch", "2019-03-09"), tml("Al Ash", "Cy Cedar", "2019-03-04", round="R16"))
    assert feature(warehouse, "matches_35_days", "Al Ash") == {"Bo Birch": 0, "Cy Cedar": 1}


def test_tml_s_team_cup_groups_are_round_robins(load):
    warehouse = load(tml("Al Ash", "Bo Birch", event="ATP Cup", round="R128", tourney_level="A"))
    assert matches(warehouse, "level, round") == [("team", "RR")]


def test_errors_that_tml_shares_with_sackmann_are_not_confirmed_by_it(load):
    cells = serve_counts(w_2ndWon=25) | {"surface": ""}
    warehouse = load(*[sackmann("Al Ash", "Bo Birch", **cells), tml("Al Ash", "Bo Birch", **cells)] * 2)
    assert roles(warehouse) == ["new", "duplicate", "linked", "duplicate"]
    assert matches(warehouse, "surface") == ["unknown"]
    assert warehouse.rows("select * from core.serve_statistics") == []


def test_valuebetennis_scores_and_prices_are_turned_to_the_winner_s_side(load):
    second_won = {"vainqueur_id": number_of("Bo Birch") + 1, "score": "6-7(4) 3-6"}
    warehouse = load(valuebetennis("Al Ash", "Bo Birch", cote1_cloture=1.5, cote2_cloture=2.7, **second_won))
    assert matches(warehouse, "winner, score, status") == [("Bo Birch", "7-6(4) 6-3", "completed")]
    assert odds(warehouse) == {"pinnacle": (2.7, 1.5)}


def test_a_score_that_stops_short_is_unknown_unless_another_source_settles_it(load):
    warehouse = load(
        valuebetennis("Al Ash", "Bo Birch", score="6-4 5-4"),
        valuebetennis("Cy Cedar", "Di Dale", "2019-03-09 12:00:00", "Firton", tour=10, score="6-4 5-4"),
        sackmann("Cy Cedar", "Di Dale", event="Firton", round="SF", score="6-4 6-4"),
    )
    assert matches(warehouse, "status, score") == [("unknown", "6-4 5-4"), ("completed", "6-4 6-4")]


def test_two_sets_of_a_best_of_five_have_stopped_short(load):
    warehouse = load(valuebetennis("Al Ash", "Bo Birch", categorie="Grand Chelem"))
    assert matches(warehouse, "best_of, status") == [(5, "unknown")]


def test_midnight_is_no_clock_time_so_the_round_sets_the_order(load):
    warehouse = load(
        valuebetennis("Al Ash", "Cy Cedar", "2019-03-05 00:00:00", tour=5, score=""),
        valuebetennis("Al Ash", "Bo Birch", "2019-03-05 11:00:00"),
    )
    assert feature(warehouse, "matches_7_days", "Al Ash") == {"Bo Birch": 0, "Cy Cedar": 1}


def test_valuebetennis_doubles_repeats_and_fixtures_are_counted_out(load):
    warehouse = load(
        valuebetennis("Al Ash", "Bo Birch", match_id=1),
        valuebetennis("Bo Birch", "Al Ash", match_id=2, vainqueur_id=number_of("Al Ash") + 1, score="4-6 3-6"),
        valuebetennis("Ash/Birch", "Cedar/Dale"),
        valuebetennis("Cy Cedar", "Di Dale", "2999-01-01 12:00:00"),
        valuebetennis("Ed Elm", "Flo Fir", vainqueur_id=""),
    )
    assert roles(warehouse) == ["new", "duplicate"]
    assert rejections(warehouse) == [
        "a doubles pair",
        "a result dated in the future (2999-01-01 12:00:00)",
        "the row names neither player as the winner",
    ]


def test_valuebetennis_s_french_labels_and_round_codes(load):
    warehouse = load(
        valuebetennis("Al Ash", "Bo Birch", tour=2, surface="terre battue intérieure", categorie="Challenger"),
        valuebetennis("Cy Cedar", "Di Dale", event="Tie", tour=14, surface="gazon", categorie="Coupe Davis / BJK Cup"),
        valuebetennis("Ed Elm", "Flo Fir", event="M15 Gorse", tour=12, surface="moquette intérieur", categorie=""),
    )
    assert matches(warehouse, "round, surface, level") == [
        ("Q2", "clay", "challenger"),
        ("RR", "grass", "team"),
        ("F", "carpet", "itf"),
    ]
