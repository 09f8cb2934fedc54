import io
from datetime import date
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from courtcast.flows.studies import almarashi
from courtcast.flows.studies.workbench import Workbench
from courtcast.modeling.resolver.roster import Player
from courtcast.serving.outlooks import career_of, player_seasons
from courtcast.serving.resolving import find_player
from courtcast.warehouse.database import reading
from courtcast.warehouse.errors import CourtcastError


@pytest.fixture(scope="module")
def seasons(demo):
    with reading(demo.warehouse) as connection:
        return player_seasons(connection, "atp")


@pytest.fixture(scope="module")
def star(seasons):
    """The best of those who played every season."""
    wins = seasons.groupby(["player_id", "player_name", "tour"]).wins
    return Player(*wins.sum()[wins.size() == 8].idxmax(), date.min, date.max, 0)


def test_the_command_prints_draws_and_stores_the_same_forecasts(demo_copy, star):
    result = demo_copy.run("outlook", star.name.upper(), "--through", "2023", "--out", "figures", "--format", "csv")
    printed = pd.read_csv(io.StringIO(result.stdout))
    stored = demo_copy.query("from analytics.player_forecasts where is_latest and is_default")
    both = printed.merge(stored, on=["measure", "model", "season"])
    assert len(both) == 30 and set(both.player_name) == {star.name} and set(both.season) == set(range(2024, 2029))
    assert both.forecast_x.tolist() == pytest.approx(both.forecast_y.tolist())
    assert printed.actual[0] == pytest.approx(
        demo_copy.value(f"""
            select avg((player1_won = (player1_id = '{star.player_id}'))::int) from analytics.matches
            where '{star.player_id}' in (player1_id, player2_id) and season = 2024 and status <> 'walkover'
                and not is_qualifying and level not in ('challenger', 'itf')
        """)
    )
    assert "SIMULATED" in result.stderr
    assert {path.name for path in (demo_copy.folder / "figures").iterdir()} == {"fan-chart.png", "correlations.png"}


def test_an_unknown_name_gets_a_suggestion_or_a_plain_refusal(demo, star):
    with reading(demo.warehouse) as connection:
        with pytest.raises(CourtcastError, match=rf"Did you mean {star.name} [^?]*\?$"):
            find_player(connection, star.name + "x", None, None)
        with pytest.raises(CourtcastError, match=r'^Nobody is called "Qqq Zzz"\.$'):
            find_player(connection, "Qqq Zzz", None, None)


def test_one_season_is_enough_for_the_default_but_not_for_arima(seasons, star):
    career = career_of(star, seasons.query("player_id != @star.player_id or season == 2024"), ["win_share"])
    assert career.forecasts().forecast.between(0.2, 1).all()
    with pytest.raises(CourtcastError, match="needs 6 seasons"):
        career.forecasts(["arima"])


def test_a_retired_player_is_refused_with_the_way_forward(seasons, star):
    with pytest.raises(CourtcastError, match="--through 2021"):
        career_of(star, seasons.query("player_id != @star.player_id or season <= 2021"))


def test_an_unfinished_season_is_forecast(seasons, star):
    assert career_of(star, seasons.assign(is_finished=seasons.season < 2024)).forecasts().season.min() == 2024


def test_bare_results_give_the_share_won_and_name_the_missing_sources(seasons, star, caplog):
    bare = seasons.assign(age=np.nan, matches_with_statistics=0)
    assert set(career_of(star, bare).forecasts(["age_curve"]).dropna(subset="high").measure) == {"win_share"}
    assert "serve statistics, which Sackmann's" in caplog.text and "No birth date" in caplog.text


def test_a_player_s_own_errors_are_those_of_repeating_the_last_season(seasons, star):
    career = career_of(star, seasons, ["win_share"])
    shares = career.history().win_share.to_numpy()[-6:]
    by_hand = [abs(later - shares[start]) for start in range(5) for later in shares[start + 1 :]]
    assert career.errors(["naive"]).mae[0] == pytest.approx(np.mean(by_hand))


def test_the_study_runs_on_stand_ins_without_the_paper_s_figures(demo, seasons, tmp_path, monkeypatch):
    monkeypatch.setattr(almarashi.published, "PLAYERS", ("Novak Djokovic",))
    monkeypatch.setattr(almarashi.published, "MEASURES", ("win_share", "aces"))
    with reading(demo.warehouse) as connection:
        tables = {
            table.name: table.results
            for table in almarashi.tables(Workbench(SimpleNamespace(connection=connection), None, None, tmp_path))
        }
    assert len(tables) == 6 and all(result.paper is None for results in tables.values() for result in results)
    name = tables["Table 2"][0].row
    changes = seasons[seasons.player_name == name].aces.diff().abs().dropna()
    for table, expected in (("Table 1", changes), ("Table 1, out of sample", changes.iloc[5:])):
        ours = {(result.row, result.measure): result.ours for result in tables[table]}
        assert ours[f"{name}, aces, naive", "mae"] == pytest.approx(expected.mean())
    assert len(list(tmp_path.glob("*.png"))) == 2


def test_the_study_runs_as_a_command(demo_copy):
    output = demo_copy.run("reproduce", "almarashi", "--out", "figures")
    tables = demo_copy.query("select distinct table_name, title from analytics.study_results where study = 'almarashi'")
    assert len(tables) == 6 and all(f"{name}: {title}" in output.stdout for name, title in tables.to_numpy())
    assert "SIMULATED" in output.stderr and len(list(demo_copy.folder.glob("figures/*.png"))) == 4
