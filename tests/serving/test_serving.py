import csv
import json
import os

import numpy as np
import pandas as pd
import pytest

import courtcast
from benchmarks.serving_parity import differences, past_fixtures
from courtcast.modeling.estimators.catalogue import MODELS
from tests.small_tour import NEWCOMER, cut, fixtures, main_draws


@pytest.fixture(scope="module")
def rivals(before):
    """The two busiest men whose surname nobody else has."""
    return before.query("""
        select player_name from serving.player_names where not is_abbreviated
        qualify count(*) over (partition by surname_words) = 1 and tour = 'atp' and len(name_words) = 2
        order by match_count desc, player_name limit 2
    """).player_name.tolist()


def match(player, opponent, **columns):
    return {"player": player, "opponent": opponent, "date": cut(), "surface": "clay", **columns}


def test_past_matches_served_as_fixtures_get_their_training_features(after):
    sample = past_fixtures(after.warehouse, 1000)
    assert differences(after.warehouse, sample).to_dict("records") == []
    a_week_late = sample[:20].assign(date=sample.date + pd.Timedelta(weeks=1))
    assert {"player1_elo", "player1_wins_lately"} <= set(differences(after.warehouse, a_week_late).feature)


def test_features_gives_one_row_out_per_row_in(before, rivals):
    frame = pd.DataFrame([match(*rivals), match(*rivals[::-1]), match(*rivals)], index=["c", "a", "c"])
    served = courtcast.features(frame, before.warehouse)
    assert served.index.tolist() == ["c", "a", "c"]
    assert served.iloc[0].equals(served.iloc[2])
    assert served.player1_elo.iloc[0] == served.player2_elo.iloc[1] != served.player1_elo.iloc[1]
    assert served.player1_wins_lately.iloc[0] == served.player2_wins_lately.iloc[1]
    assert courtcast.features(frame[:0], before.warehouse).columns.equals(served.columns)


def test_a_name_is_found_however_it_is_typed(before, rivals):
    given, surname = rivals[0].split()
    accented = rivals[0].translate(str.maketrans("aeiou", "áéíöü"))
    forms = [
        rivals[0].upper(),
        accented,
        f"{surname} {given[0]}.",
        f"{given[0]}. {surname}",
        f"{surname}, {given}",
        surname,
    ]
    forecasts = courtcast.predict(pd.DataFrame([match(form, rivals[1]) for form in forms]), "elo", before.warehouse)
    assert set(forecasts.player1) == {rivals[0]}
    assert forecasts.p_player1.nunique() == 1


def test_a_mistyped_or_unknown_name_is_never_a_silent_newcomer(before, rivals):
    frame = pd.DataFrame([match(rivals[0][:-1] + "q", rivals[1]), match(NEWCOMER, rivals[1])])
    with pytest.raises(courtcast.CourtcastError) as refusal:
        courtcast.features(frame, before.warehouse)
    typo, stranger = str(refusal.value).splitlines()
    assert typo.startswith("Row 0") and f"Did you mean {rivals[0]}" in typo
    assert stranger.startswith("Row 1") and f'write "new: {NEWCOMER}"' in stranger


def test_a_debutant_in_a_file_is_forecast_and_flagged(before):
    plain_console = os.environ | {"PYTHONIOENCODING": "ascii"}
    output = before.run("predict", "--fixtures", "fixtures.csv", "--no-store", "--format", "csv", env=plain_console)
    assert [row["newcomer"] for row in csv.DictReader(output.stdout.splitlines())] == ["", "", "", "player2"]


def test_a_past_date_is_forecast_without_later_matches(before, rivals):
    options = ["--surface", "clay", "--date", "2023-06-01", "--model", "logistic", "--format", "json"]
    result = before.run("predict", *rivals, *options)
    assert "fitted again on those before 2023-06-01" in result.stderr
    assert "2023-05-01" < json.loads(result.stdout)[0]["trained_through"] < "2023-06-01"


def test_exchanging_the_players_gives_the_complement(before, rivals):
    forecasts = courtcast.predict(pd.DataFrame([match(*rivals), match(*rivals[::-1])]), "forest", before.warehouse)
    assert forecasts.p_player1.sum() == pytest.approx(1)
    assert forecasts.p_player1[0] != 0.5


def test_stored_forecasts_are_scored_when_the_results_arrive(before, after):
    """One as listed, one with the sides exchanged, one moved by three days, and one with a newcomer."""
    assert before.query("from analytics.live_scores").empty
    made = courtcast.predict(fixtures().replace({NEWCOMER: f"new: {NEWCOMER}"}), "forest", before.warehouse)
    chances = made.p_player1.where(made.player1 == fixtures().winner, made.p_player2)
    scored = after.query("""
        select if(player1_won, player1_name, player2_name), if(player1_won, p_player1, 1 - p_player1)
        from analytics.predictions where split = 'live'
    """)
    assert dict(scored.to_numpy()) == pytest.approx(dict(zip(fixtures().winner, chances, strict=True)))
    completed = chances[main_draws().status[chances.index] == "completed"]
    assert after.value("select log_loss from analytics.live_scores") == pytest.approx(-np.log(completed).mean())


def test_the_user_s_feature_is_listed_like_ours(before):
    [listed] = json.loads(before.run("features", "lately", "--format", "json").stdout)
    assert (listed["feature"], listed["description"]) == ("wins_lately", "Wins in the last weeks.")
    assert (listed["per_player"], listed["coverage"], len(listed["version"])) == (True, 1, 12)
    assert "player_results" in listed["lineage"] and listed["lineage"].endswith("lately")


def test_a_backtest_says_whether_a_feature_helped(before, home):
    assert "wins_lately" not in MODELS["logistic"].estimator.features
    options = ["--models", "logistic", "--try-feature", "wins_lately", "--tour", "atp", "--format", "json"]
    [row] = json.loads(home.copy_of(before).run("backtest", *options).stdout)
    assert (row["model"], row["reference"]) == ("logistic+wins_lately", "logistic")
    losses = home.query(
        "select log_loss from analytics.leaderboard where run_id = 4 and slice_by = 'all' order by model"
    )
    assert row["gap_low"] < row["gap"] < row["gap_high"]
    assert row["gap"] == pytest.approx(losses.log_loss[1] - losses.log_loss[0])
