import subprocess
import sys

import duckdb
import pytest

import courtcast


def test_importing_the_package_imports_no_library():
    script = "import sys, courtcast; print({'duckdb', 'numpy', 'pandas', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_points_give_the_textbook_chance_of_holding_serve():
    p, q = 0.6, 0.4
    hold = p**4 * (1 + 4 * q + 10 * q**2) + 20 * (p * q) ** 3 * p**2 / (1 - 2 * p * q)
    assert courtcast.points(p, q).loc[0, ["game", "match"]].tolist() == pytest.approx([hold, 0.5])


def test_a_day_s_ratings_are_the_last_of_the_history_before_it(demo):
    table = courtcast.ratings("2022-06-01", tour="wta", warehouse=demo.warehouse)
    assert table.player_id.is_unique and table.skill.is_monotonic_decreasing and set(table.tour) == {"wta"}
    history = courtcast.rating_history(table.player_name[0], warehouse=demo.warehouse)
    assert history[history.valid_from <= "2022-06-01"].skill.iloc[-1] == table.skill[0] != history.skill.iloc[-1]


def test_a_notebook_may_have_its_own_connection_open(demo):
    with duckdb.connect(demo.warehouse, read_only=True) as connection:
        [(count,)] = connection.sql("select count(*) from analytics.leaderboard where slice_by = 'all'").fetchall()
        assert len(courtcast.leaderboard(warehouse=demo.warehouse)) == count


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: courtcast.sql("select nothing"), "nothing"),
        (lambda: courtcast.leaderboard("court"), "'surface'"),
        (lambda: courtcast.leaderboard(run_id=99), "Run 99 is no backtest"),
        (lambda: courtcast.ratings("soon"), "soon"),
        (lambda: courtcast.points(65, 40), "probabilities"),
        (lambda: courtcast.points(0.6, 0.4, score="9-2"), "9-2"),
        (lambda: courtcast.simulate(["A", "B"]), "surface"),
        (lambda: courtcast.plot_calibration("eloo"), "eloo"),
    ],
)
def test_bad_input_is_a_courtcast_error(demo, monkeypatch, call, words):
    monkeypatch.chdir(demo.folder)
    with pytest.raises(courtcast.CourtcastError, match=words):
        call()
