"""Faults of the tennis-data.co.uk workbooks, other than in prices and names."""

import pytest

from tests.dbt_project.cleaning.invented_rows import sackmann, workbook
from tests.dbt_project.cleaning.questions import feature, matches, odds, rejections, roles


def run_to_the_final(year, final_date):
    rounds = {"1st Round": 4, "2nd Round": 6, "Quarterfinals": 8, "Semifinals": 9}
    return [
        *(workbook("Ash A.", f"Birch{day} B.", f"{year}-03-0{day}", Round=name) for name, day in rounds.items()),
        workbook("Ash A.", "Cedar C.", final_date, Round="The Final"),
    ]


@pytest.mark.parametrize("date", ["", "2018-03-10", "2019-01-02", "2019-03-01", "2019-04-10"])
def test_a_final_with_a_blank_or_wrong_date_stays_after_its_semi_final(load, date):
    others = [workbook(f"Dale{n} D.", f"Elm{n} E.", "2019-06-04", "Firton") for n in range(20)]
    warehouse = load(*run_to_the_final(2019, date), *others)
    assert matches(warehouse, "round, day, is_date_estimated", "tournament = 'Elmby Open'")[-2:] == [
        ("SF", "2019-03-09", False),
        ("F", "2019-03-09", True),
    ]
    assert rejections(warehouse, "cell") == [f"the date does not fit its event ({date or 'blank'})"]


def test_one_date_for_a_whole_event_is_spread_over_its_rounds(load):
    sizes = {"2nd Round": 8, "Quarterfinals": 4, "Semifinals": 2, "The Final": 1}
    warehouse = load(
        *(
            workbook(f"Ash{n} A.", f"Ash{2 * size - 1 - n} A.", "2001-03-05", Round=name)
            for name, size in sizes.items()
            for n in range(size)
        )
    )
    days = [("R16", "2001-03-07"), ("QF", "2001-03-08"), ("SF", "2001-03-09"), ("F", "2001-03-10")]
    assert matches(warehouse, "round, day", "winner = 'Ash0 A.' and is_date_estimated") == days


def test_two_rounds_on_one_day_are_ordered_by_round(load):
    warehouse = load(workbook("Ash A.", "Cedar C.", Round="2nd Round"), workbook("Ash A.", "Birch B."))
    assert feature(warehouse, "matches_7_days", "Ash A.") == {"Birch B.": 0, "Cedar C.": 1}


def test_an_event_that_begins_in_late_december_opens_the_next_season(load):
    warehouse = load(workbook("Ash A.", "Birch B.", "2018-12-31"), sackmann("Cy Cedar", "Di Dale", "2018-12-31"))
    assert matches(warehouse, "season") == [2019, 2019]


def test_ranks_that_are_not_numbers_or_are_points_are_null(load):
    warehouse = load(
        workbook("Ash A.", "Birch B.", WRank="N/A", LRank="NR", WPts="N/A"),
        workbook("Cedar C.", "Dale D.", WRank=12, LRank=3390, WPts=45),
    )
    assert matches(warehouse, "winner_rank, loser_rank") == [(None, None), (12, None)]


def test_comments_become_statuses_and_unknown_ones_are_listed(load):
    comments = {
        "Completed": "completed",
        "Rrtired": "retired",
        "Walkoer": "walkover",
        "Awarded": "defaulted",
        "Disqualified": "defaulted",
        "Sched": "completed",
    }
    warehouse = load(
        *(workbook(f"Ash{n} A.", f"Birch{n} B.", Comment=comment) for n, comment in enumerate(comments)),
        workbook("Cedar C.", "Dale D.", score="", Comment="Cancelled"),
    )
    assert matches(warehouse, "status") == list(comments.values())
    assert rejections(warehouse) == ["the match was not played (Cancelled)"]
    assert rejections(warehouse, "cell") == ["an unknown comment (Sched)"]


def test_best_of_comes_from_the_event(load):
    warehouse = load(
        workbook("Ash A.", "Birch B.", Series="Grand Slam"),
        workbook("Cedar C.", "Dale D.", tour="wta", **{"Best of": 5}),
        workbook("Elm E.", "Fir F.", event="Gorse", **{"Best of": ""}),
    )
    assert matches(warehouse, "winner, best_of") == [("Ash A.", 5), ("Cedar C.", 3), ("Elm E.", 3)]


def test_set_scores_that_contradict_the_winner_give_no_games(load):
    warehouse = load(workbook("Ash A.", "Birch B.", score="4-6 3-6", W3=" ", L3=" "))
    assert matches(warehouse, "winner, status, winner_games") == [("Ash A.", "completed", None)]


def test_odd_surfaces_and_courts(load):
    warehouse = load(workbook("Ash A.", "Birch B.", Surface="Greenset", Court="Clay"))
    assert matches(warehouse, "surface") == ["hard"]
    assert warehouse.value("select is_indoor from core.events") is None


def test_tiers_of_every_era_become_levels(load):
    tiers = {"WTA263": "tour", "Tier 1": "masters", "International": "tour", "Tour Championships": "finals"}
    rows = [workbook(f"Ash{n} A.", "Birch B.", event=f"Elm{n}", tour="wta", Tier=tier) for n, tier in enumerate(tiers)]
    for row in rows:
        del row.cells["Series"]
    assert matches(load(*rows), "level") == list(tiers.values())


def test_events_that_share_a_number_stay_apart_and_padding_splits_none(load):
    warehouse = load(
        workbook("Ash A.", "Birch B."),
        workbook("Cedar C.", "Dale D.", Location="Elmby "),
        workbook("Elm E.", "Fir F.", event="Gorse"),
    )
    first, second, third = matches(warehouse, "event_id")
    assert first == second != third


def test_sackmann_settles_the_surface_rank_score_and_status(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", winner_rank=7, loser_rank=30, score="6-4 3-1 RET"),
        workbook("Ash A.", "Birch B.", WRank=4, LRank=30, Surface="Clay"),
    )
    assert matches(warehouse, "surface, winner_rank, score, status") == [("hard", 7, "6-4 3-1 RET", "retired")]


def test_a_reversed_winner_takes_sackmann_s_result_and_loses_its_odds(load):
    warehouse = load(sackmann("Al Ash", "Bo Birch"), workbook("Birch B.", "Ash A.", PSW=1.5, PSL=2.7, WRank=9))
    assert matches(warehouse, "winner, day, winner_rank") == [("Al Ash", "2019-03-05", None)]
    assert odds(warehouse) == {}
    assert "disagree on the winner" in rejections(warehouse, "cell")[0]


def test_a_walkover_with_odds_is_marked_so_that_it_can_be_left_out(load):
    warehouse = load(workbook("Ash A.", "Birch B.", score="", Comment="Walkover", PSW=1.5, PSL=2.7))
    assert matches(warehouse, "status") == ["walkover"]


def test_a_pair_that_meets_in_successive_weeks_links_week_by_week(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", round="F"),
        sackmann("Al Ash", "Bo Birch", "2019-03-11", "Firton"),
        workbook("Ash A.", "Birch B.", "2019-03-10", Round="The Final"),
        workbook("Ash A.", "Birch B.", "2019-03-12", "Firton"),
    )
    assert matches(warehouse, "tournament, day") == [("Elmby", "2019-03-10"), ("Firton", "2019-03-12")]


def test_a_row_that_sackmann_lacks_joins_the_event_and_its_players(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", round="SF"),
        sackmann("Cy Cedar", "Di Dale", round="SF"),
        workbook("Ash A.", "Birch B.", Round="Semifinals"),
        workbook("Birch B.", "Dale D.", "2019-03-10", Round="Third Place"),
    )
    assert matches(warehouse, "tournament, round, winner, loser")[-1] == ("Elmby", "BR", "Bo Birch", "Di Dale")
    assert roles(warehouse) == ["new", "new", "linked", "new"]


def test_spacing_in_a_header_makes_no_new_bookmaker(load):
    prices = {"Avg W": 1.5, "Avg_L": 2.5, "B365 W": 1.4, "B365L": 2.75, "My Book W": 1.45, "My Book L": 2.6}
    assert odds(load(workbook("Ash A.", "Birch B.", **prices))) == {
        "average": pytest.approx((1.5, 2.5)),
        "bet365": pytest.approx((1.4, 2.75)),
        "my_book": pytest.approx((1.45, 2.6)),
    }
