import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.tsa.exponential_smoothing.ets import ETSModel

from courtcast.modeling.outlook.arima import arima, unit_root_p_value
from courtcast.modeling.outlook.careers import fit_career, unbroken
from courtcast.modeling.outlook.forecasts import forecast_player, scores
from courtcast.modeling.outlook.measures import MEASURES
from courtcast.modeling.outlook.names import MEASURE_NAMES, MODELS
from courtcast.modeling.outlook.nnar import nnar
from courtcast.modeling.outlook.panel import Panel
from courtcast.modeling.outlook.pooled import Pool, TooLittleHistoryError
from courtcast.modeling.outlook.smoothing import shock_weights, tbats

pytestmark = pytest.mark.filterwarnings("ignore")

DOMINANCE = MEASURES["game_dominance"]


def true_curve(age):
    return -0.006 * (age - 26) ** 2


def invented_seasons(players=1200):
    """Careers from 18 to 35: a talent, a known age curve and noise."""
    random = np.random.default_rng(0)
    rows = pd.DataFrame([(number, age) for number in range(players) for age in range(18, 36)], columns=["n", "age"])
    level = random.normal(0.5, 0.2, players)[rows.n] + true_curve(rows.age) + random.normal(0, 0.1, len(rows))
    rows = rows.assign(player_id=rows.n.astype(str), season=1970 + rows.n % 30 + rows.age, matches=40)
    rows = rows.assign(game_dominance=DOMINANCE.bounded(level), matches_with_statistics=40)
    return rows.assign(is_finished=True, is_shortened=False).query("2000 <= season <= 2020")


@pytest.fixture(scope="module")
def seasons():
    return invented_seasons()


@pytest.fixture(scope="module")
def pool(seasons):
    return Pool(Panel.of(seasons, DOMINANCE))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(MEASURE_NAMES), st.floats(0, 1), st.floats(allow_nan=False))
def test_the_scale_is_reversible_and_nothing_leaves_the_bounds(name, value, anything):
    measure = MEASURES[name]
    assert measure.bounded(measure.unbounded(np.array(value))) == pytest.approx(value, abs=1e-9)
    assert 0 <= measure.bounded(np.array(anything)) <= (1 if name == "win_share" else 1e9)


@pytest.mark.parametrize("model", MODELS)
def test_later_seasons_cannot_change_a_forecast(seasons, pool, model):
    earlier = Pool(Panel.of(seasons[seasons.season <= 2010], DOMINANCE))
    with_future, without = (forecast_player(one, model, "12", 2010).drop(columns="actual") for one in (pool, earlier))
    pd.testing.assert_frame_equal(with_future, without)
    assert (without.low < without.forecast).all() and (without.forecast < without.high).all()


def test_later_seasons_cannot_change_the_default(seasons):
    # From 2011 nobody changes, which only the naive forecast gets right.
    frozen = seasons.assign(game_dominance=seasons.game_dominance.where(seasons.season <= 2010, 1 + seasons.n % 7))
    pool = Pool(Panel.of(frozen, DOMINANCE))
    assert [pool.best_model(2010), pool.best_model(2020)] == ["age_curve", "naive"]


@pytest.mark.parametrize(("player", "age"), [("26", 19), ("15", 30)])
def test_the_age_curve_recovers_the_true_one(pool, player, age):
    forecasts = DOMINANCE.unbounded(forecast_player(pool, "age_curve", player, 2015).forecast.to_numpy())
    assert forecasts[4] - forecasts[0] == pytest.approx(true_curve(age + 5) - true_curve(age + 1), abs=0.04)


@pytest.mark.parametrize("model", ["naive", "age_curve"])
def test_pooled_intervals_cover_what_they_claim(pool, model):
    [coverage] = scores(pool.rolling(model, range(2008, 2016), 2020), ["model"]).coverage
    assert 0.935 < coverage < 0.965


def test_missed_seasons_count_towards_the_horizon(seasons, pool):
    injured = Pool(Panel.of(seasons.query("not (n == 20 and season > 2013)"), DOMINANCE))
    last = pool.panel.career("20", 2013).iloc[-1]
    absent, present = (forecast_player(injured, "naive", "20", through).set_index("season") for through in (2015, 2013))
    assert absent.forecast.tolist() == pytest.approx([last] * 5)
    assert absent.high[2016] == pytest.approx(present.high[2016], rel=0.02)


def test_thin_unfinished_and_shortened_seasons_do_not_count():
    rows = pd.DataFrame(
        [
            (2018, 9, 9, True, False),
            (2019, 40, 20, True, False),
            (2020, 20, 20, True, True),
            (2021, 40, 40, True, False),
            (2022, 20, 20, False, False),
        ],
        columns=["season", "matches", "matches_with_statistics", "is_finished", "is_shortened"],
    ).assign(player_id="a", age=np.nan, aces=100, aces_per_match=5)
    counted = {
        name: list(Panel.of(rows, MEASURES[name]).career("a", 2022).index) for name in ("aces", "aces_per_match")
    }
    assert counted == {"aces": [2021], "aces_per_match": [2019, 2020, 2021]}


def test_a_short_gap_is_bridged_and_a_long_one_starts_the_career_afresh():
    career = pd.Series(DOMINANCE.bounded(np.array([2.0, 0, 1, 2, 5, 6, 7])), [2000, 2004, 2005, 2006, 2009, 2010, 2011])
    assert unbroken(career, DOMINANCE).to_dict() == pytest.approx({2004 + step: step for step in range(8)})
    with pytest.raises(TooLittleHistoryError, match="there are 5"):
        fit_career(arima, career.loc[:2010], DOMINANCE, [2011])


def test_the_adf_test_tells_noise_from_its_running_total():
    noise = np.random.default_rng(1).normal(size=100)
    assert unit_root_p_value(noise) < 0.01 and unit_root_p_value(noise.cumsum()) > 0.1


def test_a_random_walk_s_band_widens_with_the_root_of_time():
    bands = arima(np.array([0.0, 1, 0, 1, 2, 1, 2, 3]), 4, (0, 1, 0)).bands
    assert bands[[0, 3]] == pytest.approx(np.array([[3, 3 - 1.96, 3 + 1.96], [3, 3 - 3.92, 3 + 3.92]]), abs=0.01)


def test_shock_weights_give_statsmodels_variances():
    series = pd.Series(np.random.default_rng(0).normal(size=30).cumsum())
    fit = ETSModel(series, trend="add", damped_trend=True).smooth([0.6, 0.3, 0.85, 0, 0])
    expected = fit.get_prediction(30, 34).var_pred_mean
    assert fit.mse * np.cumsum(shock_weights(fit, 5) ** 2) == pytest.approx(np.asarray(expected))


def test_tbats_finds_the_scale_on_which_a_trend_is_straight():
    line = 10 + 5 * np.arange(25.0)
    observed = line[:20] + np.random.default_rng(0).normal(0, 0.5, 20)
    assert np.exp(tbats(np.log(observed), 5).bands[:, 0]) == pytest.approx(line[20:], rel=0.01)


def test_tbats_carries_alternating_errors_forward():
    series = np.resize([0.2, -0.2], 20) + np.random.default_rng(0).normal(0, 0.02, 20)
    assert tbats(series, 2).bands[:, 0] == pytest.approx([0.2, -0.2], abs=0.06)


def test_nnar_learns_a_cycle():
    assert nnar(np.resize([0.0, 1, 3], 18), 4, (2, 3)).bands[:, 0] == pytest.approx([0, 1, 3, 0], abs=0.05)


def test_scores_by_hand():
    cases = pd.DataFrame({"model": "m", "actual": [10, 0, np.nan], "forecast": [7, 4, 1], "low": 1, "high": 12})
    assert scores(cases, ["model"]).iloc[0, 1:].tolist() == pytest.approx([2, 12.5**0.5, 3.5, 30, 0.5])
