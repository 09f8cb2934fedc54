"""Faults of TennisMyLife's and Valuebetennis's files."""

from datetime import date, timedelta

import pytest

from tests.dbt_project.cleaning.invented_rows import (
    Row,
    number_of,
    sackmann,
    serve_counts,
    tml,
    valuebetennis,
    workbook,
)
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


def test_dates_that_follow_the_rounds_are_match_days(load):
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


def test_a_score_that_stops_short_gives_way_to_another_source_s(load):
    warehouse = load(
        valuebetennis("Al Ash", "Bo Birch", score="6-4 5-4"),
        valuebetennis("Cy Cedar", "Di Dale", "2019-03-09 12:00:00", "Firton", tour=10, score="6-4 5-4"),
        sackmann("Cy Cedar", "Di Dale", event="Firton", round="SF", score="6-4 6-4"),
    )
    assert matches(warehouse, "status, score") == [("completed", "6-4 5-4"), ("completed", "6-4 6-4")]


def test_a_match_whose_score_stops_short_is_completed_and_teaches_its_margin(load):
    # The written score and category, then the status and the games of both players.
    cases = [
        ("6-4 5-4", "Challenger", "completed", 12, 8),
        ("6-3 4-5", "Challenger", "completed", 13, 8),
        ("3-6 6-3 6-6", "Challenger", "completed", 16, 15),
        ("4-6 6-1 0-0", "Challenger", "completed", 16, 10),
        ("7-5 3-6 6-3 4-6 7-6(", "Grand Chelem", "completed", 27, 26),
        ("6-4 6-3", "Grand Chelem", "completed", None, None),
        ("4-6 2-1", "Challenger", "completed", None, None),
        ("", "Challenger", "completed", None, None),
        ("3-0", "Challenger", "unknown", None, None),
        ("4-6 3-6", "Challenger", "unknown", None, None),
    ]
    warehouse = load(
        *(
            valuebetennis("Al Ash", "Bo Birch", f"{2000 + n}-03-05 12:00", score=score, categorie=category)
            for n, (score, category, *_) in enumerate(cases)
        )
    )
    assert matches(warehouse, "status, winner_games, loser_games") == [tuple(case[2:]) for case in cases]
    assert matches(warehouse, "score", "season = 2004") == ["7-5 3-6 6-3 4-6 7-6"]
    assert warehouse.value("select count(*) from history.rating_inputs") == len(cases)


def test_any_other_source_overrules_valuebetennis_s_winner_and_the_prices_follow_the_players(load):
    warehouse = load(
        valuebetennis("Al Ash", "Bo Birch", score="6-4 1-2", cote1_cloture=1.5, cote2_cloture=2.7),
        workbook("Birch B.", "Ash A.", score="4-6 2-1", Comment="Retired"),
    )
    assert matches(warehouse, "winner, status, score") == [("Bo Birch", "retired", "4-6 2-1")]
    assert odds(warehouse) == {"pinnacle": (2.7, 1.5)}


def test_the_last_round_of_qualifying_is_counted_back_and_round_eight_is_a_group(load):
    warehouse = load(
        valuebetennis("Al Ash", "Bo Birch", tour=3),
        *(valuebetennis("Al Ash", f"Cy Cedar{n}", "2020-03-02", "Firton", tour=n) for n in (2, 3)),
        valuebetennis("Al Ash", "Di Dale", "2021-01-14", "Gorse", tour=3, categorie="Grand Chelem"),
        valuebetennis("Al Ash", "Ed Elm", "2022-11-14", "Nitto ATP Finals - Turin", tour=8, categorie="Masters"),
    )
    assert matches(warehouse, "round") == ["Q2", "Q2", "Q3", "Q3", "RR"]


def test_unknown_player_is_nobody(load):
    warehouse = load(valuebetennis("Al Ash", "Unknown Player"), valuebetennis("Cy Cedar", "Di Dale"))
    assert rejections(warehouse) == ["a placeholder stands for a player"]


def test_slam_qualifying_under_the_main_draw_s_date_links_to_its_real_days(load):
    slam = {"event": "Australian Open", "tourney_level": "G"}
    warehouse = load(
        tml("Al Ash", "Bo Birch", "2026-01-18", round="Q1", **slam),
        tml("Al Ash", "Cy Cedar", "2026-01-18", round="Q2", **slam),
        tml("Di Dale", "Ed Elm", "2026-01-18", round="R128", **slam),
        tml("Di Dale", "Flo Fir", "2026-01-21", round="R64", **slam),
        valuebetennis(
            "Al Ash", "Bo Birch", "2026-01-13 02:00", "Australian Open - Melbourne", tour=1, categorie="Grand Chelem"
        ),
    )
    days = [("2026-01-13", False), ("2026-01-14", True), ("2026-01-18", False), ("2026-01-21", False)]
    assert matches(warehouse, "day, is_date_estimated") == days
    assert warehouse.value("select max(meetings) from features.match_features") == 0


def test_qualifying_may_be_loaded_before_the_date_that_it_carries(load):
    next_week = (date.today() + timedelta(days=6)).isoformat()
    assert roles(load(tml("Al Ash", "Bo Birch", next_week, round="Q1", tourney_level="G"))) == ["new"]


def test_one_date_for_a_whole_draw_is_the_event_s_in_any_year(load):
    rounds = ["R32", "QF", "F"]
    warehouse = load(*(tml("Al Ash", f"Bo {name}x", "2026-03-02", round=name, tourney_level="C") for name in rounds))
    assert matches(warehouse, "day") == ["2026-03-03", "2026-03-05", "2026-03-07"]


def test_a_sunday_is_the_start_in_a_season_whose_challengers_are_dated_by_their_monday(load):
    days = {"Elmby": "2025-03-03", "Firton": "2025-03-10", "Gorse": "2025-04-27"}
    warehouse = load(*(tml("Al Ash", "Bo Birch", day, town, tourney_level="C") for town, day in days.items()))
    assert matches(warehouse, "day")[-1] == "2025-04-28"


def test_an_event_dated_a_week_off_links_to_a_feed_s_row(load):
    warehouse = load(
        tml("Al Ash", "Bo Birch", "2025-12-22", score="6-4 3-6 6-2"),
        valuebetennis("Al Ash", "Bo Birch", "2025-12-16 14:00", "Sponsor Cup", score="6-4 3-6 5-2"),
    )
    assert matches(warehouse, "day, score") == [("2025-12-16", "6-4 3-6 6-2")]


def test_a_town_s_challengers_under_one_date_stay_unknown_until_a_source_dates_them(load):
    rows = [
        tml("Al Ash", "Bo Birch", "2021-02-14", "Elmby 1", tourney_level="C", tourney_id="2021-1"),
        tml("Al Ash", "Cy Cedar", "2021-02-14", "Elmby 1", tourney_level="C", tourney_id="2021-2"),
        tml("Al Ash", "Di Dale", "2021-04-05", "Firton"),
        tml("Al Ash", "Ed Elm", "2022-01-03", "Gorse"),
    ]
    seen = {"Bo Birch": 0, "Cy Cedar": 0, "Di Dale": 0, "Ed Elm": 3}
    assert feature(load(*rows), "matches_365_days", "Al Ash") == seen
    dated = load(*rows, valuebetennis("Al Ash", "Cy Cedar", "2021-05-18", "Elmby 2 Challenger", categorie="Challenger"))
    assert matches(dated, "day", "loser = 'Cy Cedar'") == ["2021-05-18"]
    assert feature(dated, "matches_365_days", "Al Ash") == seen | {"Cy Cedar": 1}


def test_a_town_s_first_challenger_is_the_one_whose_players_were_not_elsewhere(load):
    warehouse = load(
        tml("Al Ash", "Bo Birch", "2021-02-08", "Elmby 1", tourney_level="C", tourney_id="2021-1"),
        tml("Al Ash", "Cy Cedar", "2021-02-08", "Elmby 1", tourney_level="C", tourney_id="2021-2"),
        tml("Cy Cedar", "Di Dale", "2021-02-08", "Firton"),
    )
    assert matches(warehouse, "loser", "known_order > played_order") == ["Cy Cedar"]


def test_a_season_s_row_beats_an_ongoing_file_s(load):
    warehouse = load(tml("Al Ash", "Bo Birch", score="6-4 6-2"))
    load(tml("Al Ash", "Bo Birch", score="6-4 6-3").saved_in("ongoing_tourneys.csv"), into=warehouse)
    assert matches(warehouse, "score") == ["6-4 6-2"]


def test_serve_counts_that_fit_the_score_only_when_exchanged_are_dropped(load):
    # 6-2 6-2 takes four breaks more.
    breaks = {"w_bpSaved": 1, "w_bpFaced": 1, "l_bpSaved": 2, "l_bpFaced": 6}
    exchanged = {{"w": "l", "l": "w"}[name[0]] + name[1:]: count for name, count in breaks.items()}
    warehouse = load(
        tml("Al Ash", "Bo Birch", score="6-2 6-2", **serve_counts(**breaks)),
        tml("Cy Cedar", "Di Dale", score="6-2 6-2", **serve_counts(**exchanged)),
    )
    assert warehouse.column("select loser_break_points_faced from core.serve_statistics") == [6]
    assert rejections(warehouse, "cell") == ["the serve counts fit the score only if exchanged"]


@pytest.mark.parametrize(("others", "rest_days"), [(220, 7), (20, 49)])
def test_a_gap_in_a_busy_circuit_s_results_is_not_a_rest(load, others, rest_days):
    itf = {"categorie": "ITF"}
    warehouse = load(
        *(valuebetennis(f"Cy Cedar{n}", f"Di Dale{n}", "2024-01-22", f"M15 Town{n}", **itf) for n in range(others)),
        valuebetennis("Al Ash", "Bo Birch", "2024-01-22", **itf),
        valuebetennis("Al Ash", "Ed Elm", "2024-03-11", "Firton", **itf),
        valuebetennis("Bo Birch", "Flo Fir", "2024-03-13", "Firton", **itf),
    )
    assert feature(warehouse, "rest_days", "Al Ash")["Ed Elm"] == rest_days
    assert feature(warehouse, "rest_days", "Bo Birch")["Flo Fir"] == (7 if others > 200 else 51)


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
