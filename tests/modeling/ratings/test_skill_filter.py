import numpy as np
import pandas as pd
import pytest

from courtcast.modeling.ratings import serve_style
from courtcast.modeling.ratings.skill_constants import Constants
from courtcast.modeling.ratings.skill_filter import STATE, Matches, run_filter
from courtcast.modeling.ratings.skill_fitting import fit_constants

DEFAULTS = {
    **dict.fromkeys(["surface_number", "home_lead", "is_indoor", "is_best_of_five", "is_cut_short"], 0),
    **dict.fromkeys(["upper_missed_days", "itf_missed_days"], 0),
    "tier": 2,
    "price_log_odds": np.nan,
    **{
        f"{side}_{name}": np.nan
        for side in ("winner", "loser")
        for name in ("age", "log_rank", "games", "serve_points", "serve_points_won")
    },
}


def matches(rows):
    frame = pd.DataFrame(rows)
    return Matches.of(frame.assign(**{name: value for name, value in DEFAULTS.items() if name not in frame}))


def meeting(day, winner=0, loser=1, **more):
    return {"day_number": day, "winner_number": winner, "loser_number": loser, **more}


def state(rows, match=-1, side=0, **constants):
    return dict(zip(STATE, run_filter(matches(rows), Constants(**constants), True)[1][match, side], strict=True))


def invented_season(seed, count=3000, home_edge=0.0):
    """Matches among 40 players of fixed skill, and those skills."""
    generator = np.random.default_rng(seed)
    skill = generator.normal(size=40)
    rows = []
    for index in range(count):
        first, second = generator.choice(40, 2, replace=False)
        home = generator.integers(-1, 2)
        if generator.random() > 1 / (1 + np.exp(skill[second] - skill[first] - home_edge * home)):
            first, second, home = second, first, -home
        rows.append(meeting(index // 10, first, second, home_lead=home, surface_number=generator.integers(3)))
    return rows, skill


def test_one_result_by_hand():
    # Each has variance 1 + 0.25 + 0.25, so the lead has 3. A Laplace step from even makes that
    # 1 / (1/3 + 1/4) = 12/7, and the lead 6/7, of which the winner's lasting skill takes a third.
    found = state([meeting(1)], start_tour=0.0, start_sd=1.0, form_sd=0.5, hard_sd=0.5, result_weight=1.0, match_sd=0.0)
    assert (found["lasting_skill"], found["form"], found["hard_offset"]) == pytest.approx((2 / 7, 1 / 14, 1 / 14))
    assert (found["clay_offset"], found["surprise"]) == (0, 0.5)
    assert found["hard_variance"] == pytest.approx(1.5 - 1.5**2 * (3 - 12 / 7) / 9)


def test_margins_follow_the_textbook_kalman_filter():
    c = Constants(result_weight=0.0, match_sd=0.0, length_power=0.0, unranked_drift=0.0, youth_sd=0.0)
    rows = [
        meeting(day, winner_games=12, loser_games=lost, surface_number=surface)
        for day, lost, surface in [(1, 3, 0), (8, 9, 1), (20, 0, 1)]
    ]
    spread = np.array([c.start_sd, c.form_sd, c.hard_sd, c.clay_sd, c.grass_sd, c.indoor_sd]) ** 2
    mean, covariance, last_day = np.array([c.start_tour, 0, 0, 0, 0, 0]), np.diag(spread), 1
    for row in rows:
        days, last_day = row["day_number"] - last_day, row["day_number"]
        kept = np.exp(-days / np.array([np.inf, c.form_days, *[c.offset_days] * 4]))
        noise = spread * (1 - kept**2) + np.eye(6)[0] * c.yearly_sd**2 * days / 365
        mean, covariance = kept * mean, np.outer(kept, kept) * covariance + np.diag(noise)
        seen = np.array([1, 1, *np.eye(4)[row["surface_number"]]])
        # The opponent is the winner's mirror image.
        lead, variance = 2 * (seen @ mean - c.start_tour), 2 * seen @ covariance @ seen
        gain = covariance @ seen / (variance + c.games_sd**2)
        mean = mean + gain * (c.games_scale * np.log(14 / (row["loser_games"] + 2)) - lead)
        covariance = covariance - np.outer(gain, seen @ covariance)
    np.testing.assert_allclose(run_filter(matches(rows), c, True)[1][-1, 0, :6], mean, atol=1e-6)


def test_prices_reach_only_the_informed_filter_and_only_after_their_match():
    plain, priced = [meeting(1), meeting(2)], [meeting(1, price_log_odds=2.0), meeting(2, price_log_odds=-3.0)]
    np.testing.assert_equal(state(priced), state(plain))
    informed = Constants(price_precision=1.0)
    with_prices, without = (run_filter(matches(rows), informed, False)[0] for rows in (priced, plain))
    assert with_prices[0] == without[0] and with_prices[1] > without[1]


def test_a_retirement_and_an_absence_lower_form():
    assert state([meeting(1, is_cut_short=True)], side=1, retirement_weight=0.2)["form"] == pytest.approx(
        state([meeting(1)], side=1)["form"] - Constants().retirement_penalty
    )
    rows = [meeting(1), meeting(200, 0, 2)]
    assert state(rows)["form"] < state(rows, absence_form_loss=0.0)["form"]


@pytest.mark.parametrize(("tier", "is_excused"), [(0, True), (2, False)])
def test_a_gap_in_the_itf_s_results_is_no_absence_for_those_last_seen_there(tier, is_excused):
    rows = [meeting(1, tier=tier, itf_missed_days=5), meeting(61, 0, 2, tier=2, itf_missed_days=50)]
    assert (state(rows)["form"] == state(rows, absence_form_loss=0.0)["form"]) == is_excused


@pytest.mark.parametrize("seed", range(3))
def test_a_forecast_ignores_its_own_result_and_later_ones(seed):
    rows, _ = invented_season(seed, 300)
    flipped = [
        row
        | {"winner_number": row["loser_number"], "loser_number": row["winner_number"], "home_lead": -row["home_lead"]}
        for row in rows[200:]
    ]
    before, after = (run_filter(matches(found), Constants(), False)[0] for found in (rows, rows[:200] + flipped))
    np.testing.assert_array_equal(after[:200], before[:200])
    assert after[200] == pytest.approx(-before[200])


def test_fitting_finds_a_planted_home_advantage():
    rows, _ = invented_season(0, 6000, home_edge=0.6)
    found = fit_constants(matches(rows), np.arange(6000) >= 1000, Constants(result_weight=1.0), rounds=6)
    assert found.log_loss_after < found.log_loss_before
    assert found.constants.home_advantage * found.constants.forecast_scale == pytest.approx(0.6, abs=0.15)
    assert found.constants.price_precision == 0


def test_style_is_found_whoever_the_opponents_were():
    generator = np.random.default_rng(0)
    serve, returning = generator.normal(scale=0.035, size=(2, 30))
    rows = []
    for day in range(2000):
        first, second = generator.choice(30, 2, replace=False)
        won = generator.binomial(80, 0.62 + serve[[first, second]] - returning[[second, first]])
        counts = {"winner_serve_points_won": won[0], "loser_serve_points_won": won[1]}
        rows.append(meeting(day // 20, first, second, winner_serve_points=80, loser_serve_points=80, **counts))
    states = serve_style.run_style_filter(matches(rows))
    last = {row["winner_number"]: states[index, 0, 0] for index, row in enumerate(rows)}
    error = np.array([last[player] for player in range(30)]) - (serve - returning)
    assert error.std() < 0.012 < (serve - returning).std() / 3
