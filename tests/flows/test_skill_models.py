"""The skill filter and the models built on it, in the demo's warehouse."""

import json
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq

import courtcast
from courtcast.flows import backtest
from courtcast.flows.builds.filter_fitting import refit
from courtcast.modeling.ratings.histories import constants_of
from courtcast.modeling.ratings.skill_filter import wait
from courtcast.warehouse.builds import last_build
from courtcast.warehouse.database import connect


@pytest.fixture(scope="module")
def finalists(demo):
    return demo.query("""
        select player1_name as player, player2_name as opponent, match_date + 3 as date, surface
        from analytics.matches order by match_date desc, match_id limit 1
    """)


def test_margins_are_removed_as_each_method_defines(demo):
    for quote in (
        demo.query("from analytics.odds order by player1_odds").iloc[np.r_[:5, -5:0, 500:9000:1000]].itertuples()
    ):
        implied = 1 / np.array([quote.player1_odds, quote.player2_odds])
        exponent = brentq(lambda k, implied=implied: (implied**k).sum() - 1, 0.1, 20, xtol=1e-13)
        assert quote.p_player1_power == pytest.approx(implied[0] ** exponent, abs=1e-8)

        def shin(insiders, implied=implied):
            return (np.sqrt(insiders**2 + 4 * (1 - insiders) * implied**2 / implied.sum()) - insiders) / (
                2 - 2 * insiders
            )

        if implied.sum() > 1.001:
            assert quote.p_player1_shin == pytest.approx(shin(brentq(lambda z: shin(z).sum() - 1, 0, 0.9))[0], abs=1e-8)


@pytest.mark.parametrize("prefix", ["", "informed_"])
def test_the_sql_carries_every_state_forward_as_the_kernel_does(before, prefix):
    sides = before.query(f"""
        select
            columns('^{prefix}(lasting_skill|form|yearly_drift|yearly_variance|hard_variance)$'),
            state.log_rank, player1_rank, played_order // 100 - known_order // 100 as days,
            player1_{prefix}skill, player1_{prefix}skill_sd,
            state.{prefix}hard_offset + if(spine.is_indoor, state.{prefix}indoor_offset, 0) as court
        from (select match_id, player1_id, played_order, is_indoor from features.match_spine
            where tour = 'wta' and surface = 'hard') as spine
        asof join history.skill_history as state on player1_id = player_id and played_order > known_order
        inner join (select match_id, columns('^player1_(rank|.*skill(_sd)?)$') from features.match_features)
            using (match_id)
    """).rename(columns=lambda name: name.replace("informed_", ""))
    c = constants_of(before.query("from history.filter_constants"), "wta", bool(prefix))
    assert len(sides) > 500 and (sides.days > c.free_days).sum() > 100

    for side in sides.astype(float).itertuples():
        mean, covariance = np.array([[side.lasting_skill, side.form, 0, 0, 0, 0]]), np.zeros((1, 6, 6))
        yearly = side.yearly_drift, side.yearly_variance
        wait.py_func(mean, covariance, 0, side.days, side.days, yearly, np.log(side.player1_rank), side.log_rank, 0, c)
        assert side.player1_skill == pytest.approx(c.forecast_scale * (mean.sum() + side.court), abs=1e-4)
        # The SQL has no covariances, and takes half of form's variance to return.
        returned = c.form_sd**2 * (1 - np.exp(-2 * side.days / c.form_days))
        variance = side.hard_variance + covariance[0, 0, 0] + covariance[0, 1, 1] - returned / 2
        assert side.player1_skill_sd == pytest.approx(c.forecast_scale * np.sqrt(variance), abs=1e-4)


def test_every_day_of_a_career_has_exactly_one_rating(demo):
    gaps = demo.query("""
        select player_id from analytics.ratings
        qualify lead(valid_from - 1, 1, date '9999-12-31') over (partition by player_id order by valid_from) <> valid_to
    """)
    assert gaps.empty
    assert demo.value("""
        select max(abs(ratings.elo - features.player1_elo)) from analytics.matches
        inner join features.match_features as features using (match_id)
        inner join analytics.ratings on player_id = player1_id and match_date between valid_from and valid_to
        where player1_rest_days > 0
    """) == pytest.approx(0)


def test_the_filter_beats_elo_and_prices_improve_on_it(demo):
    losses = demo.query("select model, avg(log_loss) as loss from analytics.leaderboard where slice = 'all' group by 1")
    loss = dict(zip(losses.model, losses.loss, strict=True))
    assert loss["blend"] < loss["informed"] < loss["fundamental"] < min(loss["logistic"], loss["elo"])
    assert "blend against the recalibrated market" in demo.output.stderr


def test_predict_takes_the_best_model_that_the_inputs_allow(demo, finalists):
    prices = pd.DataFrame({"odds1": [None, 1.50, 1.43], "odds2": [None, 2.78, 2.50]})
    fixtures = finalists.loc[[0, 0, 0]].reset_index(drop=True).join(prices)
    forecasts = courtcast.predict(fixtures, warehouse=demo.warehouse)
    assert forecasts.model.tolist() == ["informed", "blend", "blend"]
    # A cheap and a dear bookmaker who both mean 65.5% get much the same forecast, near their price.
    assert forecasts.p_player1[1] == pytest.approx(forecasts.p_player1[2], abs=0.005)
    assert forecasts.p_player1[1] == pytest.approx(0.655, abs=0.06)


def test_a_refit_reads_no_later_season_and_marks_its_own_as_in_sample(before, home, caplog):
    output = home.copy_of(before).run("fit-filter", "--seasons", "2021-2022", "--tour", "wta", "--format", "json")
    assert [row["log_loss_after"] < row["log_loss_before"] for row in json.loads(output.stdout)] == [True, True]
    stored = "from store.filter_constants order by all"
    constants = home.query(stored)
    assert home.query(f"({stored}) except from history.filter_constants").empty
    assert home.value("select count(distinct feature_version) from analytics.runs") == 2

    with chdir(home.folder):
        run_id = backtest(home.warehouse, ["logistic", "fundamental"], seasons=[2022, 2023], tour="wta")
    assert "IN-SAMPLE" in caplog.text
    marked = f"select model, slice from analytics.leaderboard where run_id = {run_id} and slice_by = 'season'"
    assert home.query(f"{marked} and is_in_sample").to_numpy().tolist() == [["fundamental", "2022"]]

    with connect(home.warehouse) as connection:
        connection.execute("delete from history.rating_inputs where season > 2022")
        list(refit(connection, "wta", [2021, 2022]))
        assert connection.sql(stored).df().equals(constants)
        connection.execute("update store.filter_constants set value = value + 1")
        assert not last_build(connection).has_current_files
