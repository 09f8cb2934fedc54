from tests.dbt_project.cleaning.invented_rows import plain
from tests.dbt_project.cleaning.questions import feature, matches, odds, player_names, rejections, roles


def test_a_date_and_two_names_are_enough(load):
    warehouse = load(plain("Al Ash", "Bo Birch"), plain("Al Ash", "Cy Cedar", "2019-12-30"))
    assert matches(warehouse, "tour, season, day, round, surface, status") == [
        ("other", 2019, "2019-03-05", "RR", "unknown", "completed"),
        ("other", 2019, "2019-12-30", "RR", "unknown", "completed"),
    ]
    assert feature(warehouse, "elo", "Al Ash")["Cy Cedar"] > 1500
    assert warehouse.rows("select * from analytics.rejected_rows") == []


def test_a_pair_that_meets_again_has_another_match_unless_the_row_is_the_same(load):
    warehouse = load(
        plain("Al Ash", "Bo Birch", score="6-4"),
        plain("Al Ash", "Bo Birch", score="6-4"),
        plain("Al Ash", "Bo Birch", score="6-1"),
        plain("Bo Birch", "Al Ash", score="6-4"),
        plain("Al Ash", "Bo Birch", "2019-03-06", score="6-4"),
    )
    assert roles(warehouse) == ["new", "duplicate", "new", "new", "new"]


def test_a_win_each_on_one_day_without_scores_is_two_matches(load):
    assert matches(load(plain("Al Ash", "Bo Birch"), plain("Bo Birch", "Al Ash")), "winner") == ["Al Ash", "Bo Birch"]


def test_case_spacing_and_accents_make_no_new_player(load):
    names = ["Zoë O'Ash", "Zoë O'Ash", "zoe o’ash", " ZOE   O'ASH ", "Zoë\u00a0O'Ash"]
    warehouse = load(*(plain(name, "Bo Birch", f"2019-03-0{day}") for day, name in enumerate(names, 1)))
    assert player_names(warehouse) == ["Bo Birch", "Zoë O'Ash"]


def test_similar_names_stay_different_players(load):
    warehouse = load(plain("Al Ash", "Alf Ash"), plain("Al Ash Jr", "李 明"))
    assert player_names(warehouse) == ["Al Ash", "Al Ash Jr", "Alf Ash", "李 明"]


def test_odds_are_optional_row_by_row(load):
    warehouse = load(plain("Al Ash", "Bo Birch", winner_odds="1,5", loser_odds="2,5"), plain("Cy Cedar", "Di Dale"))
    assert odds(warehouse) == {"average": (1.5, 2.5)}
    assert rejections(warehouse, "cell") == []


def test_rounds_and_scores_as_a_club_writes_them(load):
    warehouse = load(
        plain("Al Ash", "Di Dale", tournament="Spring Cup", round="Final", score="6:4, 3:6, 10:7"),
        plain("Al Ash", "Cy Cedar", tournament="spring cup", round="Semi-final", score="8–5"),
        plain("Al Ash", "Bo Birch", tournament="Spring Cup", round="Round 1", score="6/4 2/0 ret."),
    )
    assert matches(warehouse, "round, status, winner_games") == [
        ("R32", "retired", 8),
        ("SF", "completed", 8),
        ("F", "completed", 10),
    ]


def test_a_row_without_a_readable_date_is_rejected(load):
    warehouse = load(plain("Al Ash", "Bo Birch"), plain("Al Ash", "Cy Cedar", "2019-02-30"), plain("Di", "Ed", ""))
    assert rejections(warehouse) == [
        "the date is missing or unreadable (2019-02-30)",
        "the date is missing or unreadable (blank)",
    ]


def test_a_row_that_was_not_played_is_no_match(load):
    unplayed = ["cancelled", "Canceled (rain)", "postponed to 12/3", "Not played", "abandoned before play", "BYE"]
    cells = [(word, "") for word in unplayed] + [("", word) for word in unplayed]
    cells += [("6-3 6-4", "postponed"), ("W/O", "not played"), ("6-3 2-1 abandoned", ""), ("", "postponed from May")]
    rows = [
        plain("Al Ash", "Bo Birch", f"2019-03-{day:02}", score=score, comment=comment)
        for day, (score, comment) in enumerate(cells, 1)
    ]
    warehouse = load(*rows)
    assert matches(warehouse, "day") == ["2019-03-13", "2019-03-14", "2019-03-15", "2019-03-16"]
    assert sorted(rejections(warehouse)) == sorted(f"the match was not played ({word})" for word in unplayed * 2)
