import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from courtcast.modeling.estimators.markov import Markov
from courtcast.modeling.points.exact import Matchup, match_probability
from courtcast.modeling.points.final_sets import final_sets
from courtcast.modeling.points.match_day import MatchDays, form_sd
from courtcast.modeling.points.rules import FinalSet, Rules
from courtcast.modeling.points.scorelines import scorelines

NO_COUNTS = dict.fromkeys(["is_wta", "is_clay", "is_grass", "player1_serve_style", "player2_serve_style"], 0.0) | {
    "court_speed": 0.0
}


def fixtures(**columns):
    usual = {"tour": "atp", "level": "tour", "venue_key": None, "match_date": pd.Timestamp("2025-05-01"), "best_of": 3}
    return pd.DataFrame(usual | NO_COUNTS | columns)


def test_nine_kinds_of_day_stand_for_the_normal_distribution():
    leads = 0.06 + 0.08 * norm.ppf((np.arange(20_000) + 0.5) / 20_000)
    expected = match_probability(0.64 + leads / 2, 0.36 + leads / 2, Rules(5)).mean()
    assert MatchDays(*np.array([[0.64], [0.06], [0.08]])).match(Rules(5)) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("rules", [Rules(3), Rules(5, FinalSet.ADVANTAGE)], ids=str)
@pytest.mark.parametrize("level", [0.4, 0.62, 0.8])
@pytest.mark.parametrize("spread", [0.0, 0.0912])
def test_the_solved_lead_gives_the_forecast_back(rules, level, spread):
    wanted = np.array([0.5, *np.linspace(1e-4, 1 - 1e-4, 200)])
    days = MatchDays.giving(wanted, np.full(201, level), np.full(201, spread), rules)
    np.testing.assert_allclose(days.match(rules), wanted, atol=1e-7)


def test_scorelines_follow_the_forecast_row_by_row():
    rows = fixtures(p_player1=[0.8, 0.3, 0.2, 0.5], best_of=[3, 5, 3, 3]).set_axis(list("dcba"))
    found = scorelines(rows, rows)
    for text, (_, row) in zip(found.set_scores, rows.iterrows(), strict=True):
        shares = {part[:3]: int(part[4:-1]) for part in text.split(", ")}
        assert len(shares) == row.best_of + 1 and list(shares.values()) == sorted(shares.values(), reverse=True)
        won = sum(share for sets, share in shares.items() if sets[0] > sets[2])
        assert won == pytest.approx(100 * row.p_player1, abs=1.5)
    games = found.expected_games
    assert games["d"] == pytest.approx(games["b"], abs=1e-6)
    assert games["d"] < games["a"] < Matchup(0.637, 1 - 0.637, Rules()).expected_games() - 1 < games["c"]
    assert scorelines(rows[:0], rows[:0]).empty


def test_the_final_set_is_that_of_the_event_and_year():
    events = [
        ("slam", "wimbledon", "2010", "advantage"),
        ("slam", "new york", "2010", "tiebreak"),
        ("slam", "melbourne", "2019", "tiebreak-10"),
        ("slam", None, "2025", "tiebreak-10"),
        ("team", None, "2015", "advantage"),
        ("tour", "melbourne", "2010", "tiebreak"),
        (None, None, "2025", "tiebreak"),
    ]
    levels, venues, years, expected = map(list, zip(*events, strict=True))
    assert final_sets(fixtures(level=levels, venue_key=venues, match_date=pd.to_datetime(years))).tolist() == expected


def test_markov_learns_how_much_of_a_lead_shows_in_points():
    generator = np.random.default_rng(0)
    serve1, serve2, return1, return2 = generator.normal(0, 0.06, (4, 5000))
    rows = fixtures(
        player1_serve_skill=serve1,
        player2_serve_skill=serve2,
        player1_return_skill=return1,
        player2_return_skill=return2,
    )
    lead = 0.5 * (serve1 - return2 - serve2 + return1) + generator.normal(0, form_sd(0, 3), 5000)
    won = generator.random(5000) < match_probability(0.61 + lead / 2, 0.39 + lead / 2, Rules())
    assert Markov().fit(rows, won).scale_ == pytest.approx(0.5, abs=0.06)
