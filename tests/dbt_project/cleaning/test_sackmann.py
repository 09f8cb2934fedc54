"""Faults of Jeff Sackmann's files, other than in time and identity."""

import pytest

from tests.dbt_project.cleaning.invented_rows import Row, biography, ranking, sackmann, serve_counts
from tests.dbt_project.cleaning.questions import MATCHES, feature, matches, rejections, roles

# The status, and the games of the winner and the loser.
SCORES = {
    "7-6(5) 6-7(10) 6-3": ("completed", 19, 16),
    "6-4 2-1 RET": ("retired", 8, 5),
    "6-4 ret": ("retired", 6, 4),
    "6-4 RE": ("retired", 6, 4),
    "6-4 Ret'd": ("retired", 6, 4),
    "6-4 RET+H64": ("retired", 6, 4),
    "W/O": ("walkover", None, None),
    "Walkover": ("walkover", None, None),
    "6-4 DEF": ("defaulted", 6, 4),
    "Def.": ("defaulted", None, None),
    "Default": ("defaulted", None, None),
    **dict.fromkeys(["", "UNK", "&nbsp;", "NA", "6-4 ABD", "ABN", "UNP", ">", "6-2 ?-?"], ("unknown", None, None)),
    **dict.fromkeys(["6-4 Played and unfinished", "Played and abandoned"], ("unknown", None, None)),
    **dict.fromkeys(["7-Oct", "May-00", "4-6 3-6", "6-4 4-6"], ("unknown", None, None)),
    "6-4 3-6 [10-7]": ("completed", 10, 10),
    "6-4 3-6 10-6": ("completed", 10, 10),
    "6-4 3-6 12-10": ("completed", 21, 20),
    "4-2 4-3(5) 4-1": ("completed", 12, 6),
    "6-1-6-2": ("completed", 12, 3),
    "7-5(5) 6-2": ("completed", 13, 7),
    "6 - 1  6-2": ("completed", 12, 3),
}
BAD_COUNTS = {
    "more first serves won than made": {"w_1stWon": 57},
    "more second serves won than played": {"l_2ndWon": 21},
    "negative break points": {"w_bpSaved": -6},
    "no serve points": {"w_svpt": 0},
}


@pytest.fixture(scope="module")
def scored(load):
    return load(*(sackmann(f"Al Ash{n}", f"Bo Birch{n}", score=score) for n, score in enumerate(SCORES)))


@pytest.mark.parametrize("score", SCORES)
def test_a_score_gives_the_status_and_games_and_never_changes_the_winner(scored, score):
    winner = f"Al Ash{list(SCORES).index(score)}"
    assert matches(scored, "status, winner_games, loser_games", f"winner = '{winner}'") == [SCORES[score]]


@pytest.fixture(scope="module")
def served(load):
    changes = BAD_COUNTS | {"sound": {}, "no service games": {"w_SvGms": 0, "l_SvGms": ""}}
    return load(*(sackmann(name, f"Not {name}", **serve_counts(**cells)) for name, cells in changes.items()))


def serve_statistics(warehouse, winner):
    return warehouse.rows(f"""
        select winner_serve_points_won, winner_service_games, loser_service_games
        from core.serve_statistics inner join {MATCHES} using (match_id) where winner = '{winner}'
    """)


@pytest.mark.parametrize("name", BAD_COUNTS)
def test_impossible_serve_counts_void_the_match_s_statistics(served, name):
    assert serve_statistics(served, name) == []
    assert rejections(served, "cell") == ["the serve counts are incomplete or impossible"] * len(BAD_COUNTS)


def test_missing_service_games_are_null_and_the_rest_is_kept(served):
    assert serve_statistics(served, "sound") == [(40, 10, 10)]
    assert serve_statistics(served, "no service games") == [(40, None, None)]


def test_text_in_number_columns_loses_no_match(load):
    warehouse = load(sackmann("Al Ash", "Bo Birch", winner_seed="1F", draw_size="exho", winner_entry="wc", best_of=1))
    assert matches(warehouse, "best_of") == [3]
    assert feature(warehouse, "is_wild_card", "Al Ash") == {"Bo Birch": 1}


def test_the_two_tours_share_no_player_event_or_match(load):
    ids = {"winner_id": 1, "loser_id": 2}
    warehouse = load(sackmann("Al Ash", "Bo Birch", **ids), sackmann("Cat Cedar", "Di Dale", tour="wta", **ids))
    assert matches(warehouse, "winner_id, winner") == [("atp-1", "Al Ash"), ("wta-1", "Cat Cedar")]
    assert len(set(matches(warehouse, "event_id"))) == 2


def test_different_matches_under_one_number_are_both_kept(load):
    warehouse = load(sackmann("Al Ash", "Bo Birch", match_num=99), sackmann("Cy Cedar", "Di Dale", match_num=99))
    assert roles(warehouse) == ["new", "new"]


def test_a_repeated_row_is_a_duplicate_under_any_number_but_not_in_another_round(load):
    first = sackmann("Al Ash", "Bo Birch", round="RR")
    renumbered = sackmann("Al Ash", "Bo Birch", round="RR", match_num=2)
    warehouse = load(first, first, renumbered, sackmann("Al Ash", "Bo Birch", round="F"))
    assert roles(warehouse) == ["new", "duplicate", "duplicate", "new"]
    assert matches(warehouse, "round") == ["RR", "F"]


def test_a_draw_copied_under_another_event_id_counts_once_with_its_walkovers(load):
    draw = [("Al Ash", "Bo Birch", "6-1 6-1"), ("Cy Cedar", "Di Dale", "6-2 6-2"), ("Ed Elm", "Flo Fir", "W/O")]
    warehouse = load(
        *(sackmann(*pair, event=event, score=score) for event in ("Elmby", "Firton") for *pair, score in draw)
    )
    assert matches(warehouse, "winner") == ["Al Ash", "Cy Cedar", "Ed Elm"]
    assert len(set(matches(warehouse, "event_id"))) == 1


def test_rows_without_two_real_players_are_rejected(load):
    warehouse = load(
        sackmann("Al Ash", "Al Ash"),
        sackmann("Al Ash", "U Unknown", loser_id=199999),
        sackmann("Al Ash", "", loser_id=""),
    )
    reasons = ["the same player is on both sides", "a placeholder stands for a player", "a player is missing"]
    assert rejections(warehouse) == reasons
    assert matches(warehouse, "winner") == []


def test_bad_birth_dates_and_ages_are_null(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", winner_ht=3),
        sackmann("Cy Cedar", "Di Dale", winner_age=-29, loser_age=71),
        biography("Al Ash", "19950000"),
        biography("Bo Birch", "18890101"),
    )
    assert warehouse.column("select birth_date from analytics.players") == [None] * 4


def test_minutes_out_of_line_with_the_games_are_null(load):
    warehouse = load(*(sackmann(f"Al Ash{n}", "Bo Birch", minutes=time) for n, time in enumerate([0, 2475, 85])))
    assert matches(warehouse, "minutes") == [None, None, 85]


def test_a_blank_surface_is_unknown(load):
    assert matches(load(sackmann("Al Ash", "Bo Birch", surface="")), "surface") == ["unknown"]


def test_level_codes_of_every_era(load):
    levels = {"S": "itf", "15": "itf", "25": "itf", "O": "tour", "C": "challenger", "D": "team", "PM": "masters"}
    warehouse = load(
        *(sackmann(f"Al Ash{n}", f"Bo Birch{n}", event=f"Elm{n}", tourney_level=code) for n, code in enumerate(levels)),
        sackmann("Cy Cedar", "Di Dale", event="Gorse 125", tourney_level="I"),
    )
    assert [level for _, level in sorted(matches(warehouse, "winner, level"))] == [*levels.values(), "challenger"]


def test_a_player_listed_twice_in_a_ranking_has_the_better_rank(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch"),
        ranking("Al Ash", "20190429", 302, points="", tours=9),
        ranking("Al Ash", "20190429", 221, points=""),
    )
    assert warehouse.rows("select rank, points from core.rankings where ranking_date = '2019-04-29'") == [(221, None)]


def test_a_season_missing_from_the_files_leaves_ranks_to_the_match_rows(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", "2018-03-05", winner_rank=400),
        sackmann("Al Ash", "Cy Cedar", "2020-03-02", winner_rank=40),
    )
    assert feature(warehouse, "rank", "Al Ash") == {"Bo Birch": 400, "Cy Cedar": 40}


def test_slips_in_the_counts_score_and_seed_columns(load):
    warehouse = load(
        # Of 20 second serves, 2 were double faults.
        sackmann("Al Ash", "Bo Birch", score="5-7(5) 7-6(3) 6-2", winner_seed="WC", **serve_counts(w_2ndWon=19)),
        sackmann("Cy Cedar", "Di Dale", score="7-Oct", winner_seed=3),
    )
    assert matches(warehouse, "score, coalesce(player1_entry, player2_entry)") == [
        ("5-7 7-6(3) 6-2", "WC"),
        (None, None),
    ]
    assert warehouse.rows("select * from core.serve_statistics") == []


def test_a_file_of_both_tours_gives_each_row_its_own(load):
    rows = [sackmann("Al Ash", "Bo Birch"), sackmann("Cy Cedar", "Di Dale")]
    joined = [Row("all.csv", row.cells | {"tour": tour}) for row, tour in zip(rows, ["ATP", "WTA"], strict=True)]
    assert matches(load(*joined), "tour") == ["atp", "wta"]
