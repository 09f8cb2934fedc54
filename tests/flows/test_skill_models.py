"""The skill filter and the models built on it, in the demo's warehouse."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq

import courtcast
from courtcast.flows.backtests.backtesting import BacktestPlan, backtest
from courtcast.flows.builds.filter_fitting import refit
from courtcast.modeling.ratings.histories import constants_of
from courtcast.modeling.ratings.skill_filter import Matches, run_filter
from courtcast.serving.model_choice import choose_models
from courtcast.warehouse import feature_states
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


def test_the_sql_carries_a_state_forward_as_the_kernel_does(demo):
    inputs = demo.query("""
        select inputs.*, if(player1_won, 1, -1) * log_odds_diff as in_sql
        from history.rating_inputs as inputs
        inner join core.matches using (match_id) inner join features.match_features using (match_id)
        where inputs.tour = 'atp' order by inputs.known_order, match_id
    """)
    constants = constants_of(demo.query("from history.filter_constants"), "atp", False)
    in_kernel = run_filter(Matches.of(inputs), constants, False)[0]
    # The SQL leaves home advantage, and newcomers' ranks, to the models.
    assert np.median(np.abs(in_kernel - inputs.in_sql)[inputs.home_lead == 0]) < 0.01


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


def test_a_refit_reads_no_later_season_and_marks_its_own_as_in_sample(demo_copy, caplog):
    with connect(demo_copy.warehouse) as connection:
        stored = "from store.filter_constants order by all"
        [(_, _, _, _, _, before, after), _] = refit(connection, "wta", [2018])
        assert after < before
        assert not last_build(connection).has_current_files
        constants = connection.sql(stored).fetchall()
        connection.execute("delete from history.rating_inputs where season > 2018")
        list(refit(connection, "wta", [2018]))
        assert connection.sql(stored).fetchall() == constants

    demo_copy.run("build")
    with connect(demo_copy.warehouse) as connection:
        assert connection.sql(f"({stored}) except from history.filter_constants").fetchall() == []
        state = feature_states.take_state(connection, feature_states.scopes(connection, only_tour="wta"))
        run_id = backtest(
            connection, state, choose_models(["logistic", "fundamental"]), BacktestPlan(seasons=[2018, 2019])
        ).run_id
    assert "IN-SAMPLE" in caplog.text
    marked = demo_copy.run(
        *("sql", "--format", "json"),
        f"""select model, slice from analytics.leaderboard
        where run_id = {run_id} and slice_by = 'season' and is_in_sample""",
    )
    assert json.loads(marked.stdout) == [{"model": "fundamental", "slice": "2018"}]
    assert demo_copy.value("select count(distinct feature_version) from analytics.runs") == 2
