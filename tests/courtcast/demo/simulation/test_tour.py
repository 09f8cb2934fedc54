import numpy as np
import pandas as pd
import pytest

from courtcast.demo.simulation.entries import make_draw
from courtcast.demo.simulation.rankings import Rankings
from courtcast.demo.simulation.tour import simulate_tour


@pytest.fixture(scope="module")
def tour():
    return simulate_tour("atp", 2017, 2024, size=1, seed=1)


@pytest.fixture(scope="module")
def appearances(tour):
    shared = ["match_date", "event_date", "tournament", "host_country"]
    own = ["id", "rank", "entry", "country"]
    return pd.concat(
        tour.matches[shared + [f"{side}_{name}" for name in own]].set_axis(shared + own, axis=1)
        for side in ("winner", "loser")
    )


def test_the_truth_is_calibrated_and_as_uncertain_as_real_tennis(tour):
    truth = tour.matches.query("status == 'completed'")["p_winner"]
    assert 0.56 < -np.log(truth).mean() < 0.60
    assert (truth > 0.5).mean() == pytest.approx(np.maximum(truth, 1 - truth).mean(), abs=0.012)


def test_bookmakers_charge_a_margin_and_trail_the_truth(tour):
    matches = tour.matches.query("status == 'completed'")
    winner, loser = 1 / matches["winner_odds_pinnacle"], 1 / matches["loser_odds_pinnacle"]
    assert (winner + loser).between(1.0, 1.04).all()
    assert 0 < np.log(matches["p_winner"] / (winner / (winner + loser))).mean() < 0.006


def test_events_have_their_formats(tour):
    season = tour.matches.query("season == 2020 and not is_qualifying")
    assert (season["level"] == "slam").sum() == 4 * 63
    assert season.query("level == 'finals'")["round"].value_counts().to_dict() == {"RR": 12, "SF": 2, "F": 1}
    assert ((season["best_of"] == 5) == (season["level"] == "slam")).all()


def test_nobody_is_in_two_places(appearances):
    assert appearances.groupby(["id", "event_date"])["tournament"].nunique().max() == 1
    assert not appearances.duplicated(["id", "match_date"]).any()


def test_wild_cards_mostly_go_to_the_host(appearances):
    invited = appearances.query("entry == 'WC'")
    assert (invited["country"] == invited["host_country"]).mean() > 0.6


def test_match_ranks_are_those_of_the_list_on_the_events_monday(tour, appearances):
    listed = appearances.merge(
        tour.rankings, how="left", left_on=["id", "event_date"], right_on=["player_id", "ranking_date"]
    )
    assert (listed["rank_x"].fillna(0) == listed["rank_y"].fillna(0)).all()


def test_points_count_from_next_week_for_52_weeks():
    rankings, everyone = Rankings(2), np.ones(2, bool)
    rankings.start_week(everyone)
    rankings.award(np.array([1]), 250)
    ranks = [rankings.rank[1]]
    for _ in range(53):
        rankings.start_week(everyone)
        ranks.append(rankings.rank[1])
    assert ranks == [0, *[1] * 52, 0]


def test_seeds_are_in_different_quarters():
    assert make_draw(np.arange(16), np.random.default_rng(0))[::4].tolist() == [0, 3, 1, 2]
