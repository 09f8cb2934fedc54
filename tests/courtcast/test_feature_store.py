"""Training sets out, and forecasts back in."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

import courtcast

FEATURES = ["elo", "elo_diff", "best_of"]


@pytest.fixture(scope="module")
def matches(demo):
    return demo.query("""
        select match_id, match_date, start_date, is_date_estimated, surface, player1_id, player1_name, player2_id,
            player2_name, player1_won, player1_elo, player2_elo
        from analytics.matches inner join features.match_features using (match_id)
        inner join core.events using (event_id)
        where season = 2024 and status = 'completed' and matches.tour = 'atp' and round = 'R16' order by hash(match_id)
    """)


@pytest.fixture
def folder(demo, monkeypatch):
    monkeypatch.chdir(demo.folder)


@pytest.mark.usefixtures("folder")
def test_the_frame_comes_back_as_it_was_with_the_chosen_features(matches):
    frame = matches[["match_id"]].iloc[[2, 0, 2]].assign(best_of="mine").set_axis(["c", "a", "c"])
    found = courtcast.features(frame, features=FEATURES)
    assert list(found) == ["match_id", "best_of", "player1_elo", "player2_elo", "elo_diff", "best_of_feature"]
    assert found.iloc[:, :2].equals(frame) and list(found.player1_elo) == list(matches.player1_elo.iloc[[2, 0, 2]])
    for ids in (list(frame.match_id), frame.set_index("match_id")):
        assert list(courtcast.features(ids, features="player2_elo").player2_elo) == list(found.player2_elo)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("how", ["id", "loose name", "day", "next day", "event's first day", "late estimate", "odds"])
def test_a_played_match_is_seen_from_the_row_s_player_and_never_after_its_result(matches, how):
    named = pd.DataFrame({"player": matches.player2_name, "opponent": matches.player1_name, "date": matches.match_date})
    frame = {
        "id": matches[["match_id"]].assign(player_id=matches.player2_id),
        "loose name": matches[["match_id"]].assign(player=matches.player2_name.str.upper()),
        "day": named,
        "next day": named.assign(date=named.date + pd.Timedelta(days=1), surface=matches.surface),
        "event's first day": named.assign(date=matches.start_date),
        "late estimate": named.assign(date=named.date + pd.to_timedelta(2 * matches.is_date_estimated, "D")),
        "odds": named.assign(date=named.date + pd.Timedelta(days=1), odds1=1.25, odds2=5),
    }[how]
    found = courtcast.features(frame, features=[*FEATURES, "market_probability"])
    assert matches.is_date_estimated.nunique() == 2 and list(found.player1_elo) == list(matches.player2_elo)
    assert list(found.elo_diff) == pytest.approx(list(matches.player2_elo - matches.player1_elo))
    assert np.allclose(found.player1_market_probability, 0.8) == (how == "odds")


@pytest.mark.usefixtures("folder")
def test_the_folds_are_those_that_the_backtest_used(demo):
    folds = courtcast.folds(tour="WTA", features="elo")
    inputs = demo.query("""
        select fold, trained_through, match_id, features['player1_elo'] as elo
        from analytics.prediction_inputs inner join analytics.predictions using (run_id, model, match_id)
        where model = 'elo' and tour = 'wta'
    """)
    assert [fold.name for fold in folds] == sorted(set(inputs.fold))
    for fold in folds:
        used = inputs[inputs.fold == fold.name]
        assert dict(fold.test[["match_id", "player1_elo"]].to_numpy()) == dict(used[["match_id", "elo"]].to_numpy())
        assert fold.train.known_date.max() == used.trained_through.max() < fold.test.match_date.min()


def test_forecasts_are_turned_round_scored_on_shared_matches_and_never_rewritten(demo_copy, matches, monkeypatch):
    monkeypatch.chdir(demo_copy.folder)
    chances = np.random.default_rng(0).uniform(0.2, 0.8, len(matches))
    turned = pd.DataFrame(
        {"player": matches.player2_name, "opponent": matches.player1_name, "date": matches.match_date}
    )
    first = courtcast.write_predictions(matches[["match_id"]].assign(p_player1=0.5), model="mine")
    both_sides = [turned.assign(p_player1=1 - chances), matches[["match_id"]].assign(p_player1=chances)]
    second = courtcast.write_predictions(pd.concat(both_sides), model="mine")

    ours = demo_copy.query("select match_id, p_player1 from analytics.predictions where model = 'elo'")
    shared = matches.assign(mine=chances).merge(ours)
    mine, elo = (log_loss(shared.player1_won, shared[column]) for column in ("mine", "p_player1"))
    board = courtcast.leaderboard().set_index("model")
    assert set(board.matches) == {len(shared)} and len(shared) < len(matches)
    assert list(board.log_loss[["mine", "elo"]]) == pytest.approx([mine, elo])
    gap = demo_copy.value(
        f"select gap from analytics.comparisons where run_id = {second} and slice_by = 'all' "
        "and model = 'mine' and reference = 'elo'"
    )
    assert gap == pytest.approx(mine - elo)
    assert demo_copy.value(
        f"select count(*) from analytics.predictions where run_id = {first} and p_player1 = 0.5"
    ) == len(matches)


def test_a_fault_in_any_row_stores_nothing(demo_copy, matches, monkeypatch):
    monkeypatch.chdir(demo_copy.folder)
    before, sound = demo_copy.warehouse.read_bytes(), matches[["match_id"]][:3].assign(p_player1=0.6)
    absent = {"player": matches.player1_name[:1], "opponent": matches.player2_name[0], "date": "2020-12-15"}
    for frame, model, words in [
        (sound, "Elo", "a model that courtcast runs"),
        (sound, "a,b", "A model's name"),
        (sound[["match_id"]], "mine", "need a column p_player1"),
        (sound.assign(p_player1=[0.5, 65, None]), "mine", r"Row 1: p_player1 \(65.0\).*\nRow 2: p_player1 \(blank"),
        (sound.assign(match_id=[*sound.match_id[:2], "x"]), "mine", "Row 2: no match has the id x"),
        (sound.assign(player1_id="atp-1"), "mine", '"atp-1" is not one of the two players'),
        (pd.concat([sound, sound[:1].assign(p_player1=0.7)]), "mine", "Row 0: another row gives this match another"),
        (pd.DataFrame(absent).assign(surface="clay", p_player1=0.6), "mine", "no match between these players"),
    ]:
        with pytest.raises(courtcast.CourtcastError, match=words):
            courtcast.write_predictions(frame, model=model)
    assert demo_copy.warehouse.read_bytes() == before
