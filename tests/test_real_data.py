"""The main job on the real files: every source, through 2024. It takes several minutes."""

import os
from pathlib import Path

import pandas as pd
import pytest

import courtcast
from benchmarks.names import outcomes
from tests.conftest import Home

FOLDER = os.environ.get("COURTCAST_REAL_DATA")
pytestmark = [
    pytest.mark.real_data,
    pytest.mark.skipif(not FOLDER, reason="COURTCAST_REAL_DATA names no folder of real result files"),
]


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("real"))
    home.run("run", Path(FOLDER).resolve(), "--seasons", "2015-2024")
    return home


def test_the_workbooks_link_to_sackmann_s_rows(real):
    share = """
        select avg((role = 'linked')::integer)
        from analytics.match_sources inner join analytics.matches using (match_id)
        where source = 'tennis-data' and season between 2010 and 2024
    """
    assert real.value(share) >= 0.999


@pytest.mark.parametrize(
    ("tour", "model", "largest_gap"),
    [
        *(("atp", "elo", 0.029), ("atp", "xgboost", 0.021)),
        *(("atp", "fundamental", 0.004), ("atp", "informed", 0.0025), ("atp", "blend", -0.001)),
        *(("wta", "fundamental", 0.008), ("wta", "informed", 0.0055), ("wta", "blend", -0.0012)),
    ],
)
def test_a_model_stays_close_to_pinnacle(real, tour, model, largest_gap):
    [found] = real.query(f"""
        select
            count(*) as priced, count(forecasts.p_player1) as forecast,
            avg(ln(if(matches.player1_won, odds.p_player1 / forecasts.p_player1,
                (1 - odds.p_player1) / (1 - forecasts.p_player1)))) as gap
        from analytics.matches inner join analytics.odds using (match_id)
        left join (from analytics.latest_predictions where model = '{model}') as forecasts using (match_id)
        where matches.tour = '{tour}' and matches.season between 2015 and 2024 and matches.status = 'completed'
            and matches.level not in ('challenger', 'itf') and not matches.is_qualifying
            and bookmaker = 'pinnacle' and quote = 'closing'
    """).itertuples()
    assert found.forecast == found.priced > 22_000
    assert found.gap <= largest_gap


def test_altered_names_resolve_and_none_to_someone_else(real):
    top_level = "level not in ('itf', 'challenger')"
    found = pd.concat(outcomes(real.warehouse, 1000, (2015, 2024), top_level, seed) for seed in range(5)).outcome
    assert (found == "right").mean() >= 0.995 and "someone else" not in set(found)


def test_surnames_and_a_sponsor_s_title_are_enough(real):
    match = {"player": "Sinner", "opponent": "Alcaraz", "date": "2024-09-25", "tournament": "ATP Japan Open"}
    [row] = courtcast.predict(pd.DataFrame([match]), "elo", real.warehouse).itertuples()
    assert (row.player1, row.player2, row.surface) == ("Jannik Sinner", "Carlos Alcaraz", "hard")
