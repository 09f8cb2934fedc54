"""The splits and match selections, on the demo's stored snapshots."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from courtcast.cli.main import courtcast
from courtcast.flows.backtests.backtesting import BacktestPlan, fold_snapshots, run_backtest
from courtcast.flows.backtests.folds import FoldRunner
from courtcast.flows.backtests.subset_searching import Search, search_subsets
from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.catalogue import MODELS
from courtcast.modeling.splits import LEAVE_ONE_OUT, SPLITS
from courtcast.serving.model_choice import choose_models, with_features
from courtcast.serving.replaying import replay
from courtcast.warehouse import feature_states, snapshots
from courtcast.warehouse.snapshots import MatchSelection

SLAMS = MatchSelection(("slam",), 2018, 2022, ("player1_market_probability",))


@pytest.fixture
def connection(draft):
    return draft.connection


def state_of(connection, tour="atp"):
    return feature_states.take_state(connection, feature_states.scopes(connection, only_tour=tour))


@pytest.mark.parametrize("split", SPLITS)
def test_a_split_keeps_to_its_matches_and_replays(draft, connection, split):
    plan = BacktestPlan(split, [2021], matches=SLAMS)
    run = run_backtest(draft, state_of(connection), choose_models(["rank"]), plan, FoldRunner())
    every_slam = """
        select match_id from analytics.matches inner join features.match_features using (match_id)
        where tour = 'atp' and level = 'slam' and season = 2021 and not is_qualifying
            and player1_market_probability is not null
    """
    assert sorted(run.predictions.match_id) == sorted(connection.sql(every_slam).df().match_id)
    fold = run.folds[-1]
    assert snapshots.find(connection, fold.snapshot_id) == fold
    learned, tested = (
        snapshots.training_rows(connection, fold).matches,
        snapshots.held_out_rows(connection, fold).matches,
    )
    assert set(learned.level) == {"slam"}
    assert not set(learned.event_id) & set(tested.event_id)
    assert (learned.known_date.max() >= tested.match_date.min()) == (split == LEAVE_ONE_OUT)
    # Four a season from 2018: three seasons, then three more before 2021's last, or all but one through 2022.
    expected = {"expanding-tournaments": 15, LEAVE_ONE_OUT: 19}.get(split, 12)
    assert learned.event_id.nunique() == expected
    assert replay(connection, run.run_id).is_same.all()
    labels = connection.sql(f"select distinct trains_on_future from analytics.leaderboard where run_id = {run.run_id}")
    assert labels.fetchall() == [(split == LEAVE_ONE_OUT,)]


def test_pooled_tours_share_one_model_and_one_leaderboard(draft, connection):
    plan = BacktestPlan("rolling-seasons", [2022], window=1, matches=SLAMS, is_pooled=True)
    run = run_backtest(draft, state_of(connection, None), choose_models(["lasso"]), plan, FoldRunner())
    [fold] = run.folds
    learned = snapshots.training_rows(connection, fold).matches
    assert set(zip(learned.tour, learned.season, strict=True)) == {("atp", 2021), ("wta", 2021)}
    scored = f"select tour, matches from analytics.leaderboard where run_id = {run.run_id} and slice_by = 'all'"
    assert connection.sql(scored).fetchall() == [("both", run.predictions.is_completed.sum())]


def test_a_search_gives_the_forecasts_of_ordinary_backtests(draft, connection):
    state, plan = state_of(connection), BacktestPlan(seasons=[2022], matches=SLAMS)
    subset = ("elo", "rank_diff")
    searches = {name: Search(MODELS[name], [("age",), subset]) for name in ("linear_logit", "spline_logit")}
    found = search_subsets(connection, fold_snapshots(connection, state, plan), searches, FoldRunner())
    models = {name: with_features(MODELS[name], subset) for name in searches}
    predictions = run_backtest(draft, state, models, plan, FoldRunner()).predictions.query("is_completed")
    for name, expected in predictions.groupby("model"):
        assert np.allclose(found[name].forecasts["elo, rank_diff"], expected.p_player1, atol=1e-6)
        assert found[name].ranking().index.tolist() == ["elo, rank_diff", "age"]
    with pytest.raises(ModelingError, match="Did you mean elo"):
        search_subsets(
            connection, fold_snapshots(connection, state, plan), {"": Search(MODELS["rank"], [("ello",)])}, FoldRunner()
        )


def test_a_ranking_that_trained_on_the_future_says_so(demo_copy):
    result = demo_copy.run(
        *("subsets", "--features", "elo,age,age_30", "--at-most-one", "age,age_30", "--split", LEAVE_ONE_OUT),
        *("--levels", "slam", "--tour", "atp", "--format", "json"),
    )
    assert [row["trains_on_future"] for row in json.loads(result.stdout)] == [True] * 5
    assert "TRAINS ON THE FUTURE" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--levels", "slams"], "no level 'slams'"),
        (["--levels", "itf"], "--all-levels"),
        (["--pool-tours", "--tour", "atp"], "either"),
        (["--first-season", "2020", "--last-season", "2019"], "before"),
    ],
)
def test_a_senseless_selection_is_refused(options, message):
    result = CliRunner().invoke(courtcast, ["backtest", *options])
    assert result.exit_code == 2
    assert message in result.output
