"""An analytics engineer's first day: the wheel, an empty folder, the demo, and data, models and checks of their own.

The tests are the steps of that one story, in order.
"""

import io
import math
import subprocess
import sys
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

import courtcast
from tests.conftest import Home
from tests.manual import examples

TODAY = datetime.now(UTC).date()
SEASONS = ("--seasons", "2023-2024")
SETTINGS = """
[tables.scouting]
path = "tables/scouting.csv"
key = ["Player"]
known_at = "Filed on"

[models.mine]
estimator = "my_models.Shrunk"
features = ["skill", "edge"]
"""
CLASSIFIER = """
from sklearn.linear_model import LogisticRegression

class Shrunk(LogisticRegression):
    def decision_function(self, X):
        return 0.9 * super().decision_function(X)
"""
FEATURE = """
select sides.match_id, sides.side, {value} as edge
from {{{{ ref('match_sides') }}}} as sides
asof left join {{{{ ref('scouting') }}}} as reports
    on sides.player_id = reports.player_id and sides.earliest_order{later} > reports.known_order
"""


def scouting(truth):
    """On the eve of each match, a scout sees each player's true edge in it, through noise. No result is read."""
    noise = np.random.default_rng(0).normal(0, 0.3, (2, len(truth)))
    sides = [
        pd.DataFrame(
            {
                "Player": truth[f"{side}_name"],
                "Filed on": truth.match_date - pd.Timedelta(days=1),
                "Edge": (sign * logit(truth.p_winner) / 2 + errors).round(3),
            }
        )
        for side, sign, errors in zip(("winner", "loser"), (1, -1), noise, strict=True)
    ]
    return (
        pd.concat(sides)
        .sort_values(["Filed on", "Player"])
        .drop_duplicates(["Filed on", "Player"])
        .assign(simulated=True)
    )


class Project(Home):
    def write(self, name, text):
        (self.folder / name).write_text(text)

    def table(self, *arguments, **options):
        return pd.read_csv(io.StringIO(self.run(*arguments, "--format", "csv", **options).stdout))

    def refused(self, *arguments):
        before = self.warehouse.read_bytes()
        with self.start(*arguments) as process:
            message = "".join(process.communicate())
        assert process.returncode == 1 and self.warehouse.read_bytes() == before
        return message


@pytest.fixture(scope="module")
def project(built, demo, tmp_path_factory):
    built[0].extractall(site := tmp_path_factory.mktemp("site"))
    home = Project(tmp_path_factory.mktemp("empty"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(site))
        patch.chdir(home.folder)
        assert str(site) in subprocess.check_output(
            [sys.executable, "-c", "import courtcast; print(courtcast)"], text=True
        )
        home.run("init")
        home.write("courtcast.toml", (home.folder / "courtcast.toml").read_text() + SETTINGS)
        home.write("my_models.py", CLASSIFIER)
        home.write("features/scouted.sql", FEATURE.format(value="sign(reports.edge)", later=""))
        home.write("features/absence.sql", examples("docs/own-project.md", "sql")[0])
        home.write("macros/counting.sql", "{% macro tally() %}count(*){% endmacro %}")
        home.write(
            "models/per_tour.sql", "select tour, {{ tally() }} as matches from {{ ref('matches') }} group by tour"
        )
        home.write("tests/two_tours.sql", "{{ config(severity='warn') }} select * from {{ ref('per_tour') }};")
        scouting(demo.truth).to_csv("tables/scouting.csv", index=False)
        home.run("ingest", "--no-link", demo.folder / "files")
        yield home


def best_two(project):
    query = (
        "select player_name, player_id from analytics.ratings where tour = 'atp' order by valid_from desc, 1 limit 2"
    )
    return project.query(query).to_numpy()


def test_dbt_builds_both_projects_and_the_gate_runs_before_publishing(project, demo):
    result = project.run("dbt", "build")
    assert "WARN=1 ERROR=0" in result.stdout and "Building" not in result.stderr
    assert "Warning: the dbt test two_tours finds 2 row(s)" in result.stderr
    assert "two_tours" in project.run("status").stdout
    assert project.value("select sum(matches) from per_tour") == len(demo.truth)
    assert project.value("select count(*) from outside.injuries") == 5
    assert project.value("select success from analytics.gate_results where table_name = 'expectations/injuries.py'")


def test_joined_as_of_the_match_the_table_improves_the_forecast(project):
    assert "Building" not in project.run("train", "--models", "elo,mine").stderr
    gaps = project.table("backtest", "--try-feature", "edge", "--models", "fundamental", *SEASONS)
    assert list(gaps.model) == ["fundamental+edge"] * 2 and list(gaps.verdict) == ["better"] * 2
    files = project.value("select input_files from analytics.snapshots limit 1")
    assert "tables/scouting.csv" in [file["file"] for file in files]


def test_a_match_sees_the_last_report_before_it_and_none_that_may_follow_it(project):
    seen = project.query("""
        select match_date, is_date_estimated, player1_name as "Player", player1_edge
        from features.match_features inner join analytics.matches using (match_id) order by match_date
    """)
    seen["before"] = (seen.match_date - pd.to_timedelta(3 * seen.is_date_estimated, "D")).astype("datetime64[us]")
    reports = pd.read_csv("tables/scouting.csv", parse_dates=["Filed on"])
    expected = pd.merge_asof(
        seen.sort_values("before"),
        reports,
        left_on="before",
        right_on="Filed on",
        by="Player",
        allow_exact_matches=False,
    )
    assert 0.2 < seen.is_date_estimated.mean() < 0.8
    np.testing.assert_array_equal(expected.player1_edge, np.sign(expected.Edge))


def test_joined_on_a_later_day_it_fails_the_build(project):
    feature = (project.folder / "features/scouted.sql").read_text()
    project.write("features/scouted.sql", FEATURE.format(value="reports.edge", later=" + {{ days(1) }}"))
    message = project.refused("dbt", "run", "--select", "scouted")
    project.write("features/scouted.sql", feature)
    assert "Feature player1_edge is refused, because of model scouted: it joins rows that may be" in message


def test_an_expectation_of_the_user_s_stops_publishing(project):
    rule = "gxe.ExpectColumnValuesToBeBetween(column='days_out', max_value=20)"
    project.write(
        "expectations/short.py",
        f"import great_expectations.expectations as gxe\nROWS = 'outside.injuries'\nEXPECTATIONS = [{rule}]",
    )
    message = project.refused("build")
    (project.folder / "expectations/short.py").unlink()
    assert "expectations/short.py, column days_out" in message and "2 of 5 rows break it" in message


def test_a_fixture_is_served_from_the_table_by_a_class_in_the_folder(project):
    (first, _), (second, _) = best_two(project)
    fixture = pd.DataFrame({"player": [first], "opponent": second, "date": TODAY, "surface": "clay"})
    last_edges = pd.read_csv("tables/scouting.csv").groupby("Player").Edge.last()
    served = courtcast.features(fixture, features="edge")
    assert list(served.iloc[0, 4:]) == list(np.sign(last_edges[[first, second]]))
    assert list(project.table("predict", first, second, "--surface", "clay", "--model", "mine").model) == ["mine"]


def test_the_manual_s_round_trip(project):
    [example] = examples("docs/own-project.md", "python")
    script = example + "assert list(finals) == ['match_id', 'tournament', *finals.filter(regex='^player[12]_')]"
    subprocess.run([sys.executable, "-P", "-c", script], check=True)
    board = project.query("from analytics.leaderboard where is_latest and slice_by = 'all' and tour = 'atp'")
    assert dict(zip(board.model, board.is_outside, strict=True)) == {
        "my_trees": True,
        "fundamental": False,
        "fundamental+edge": False,
    }
    assert board.matches.nunique() == 1
    assert project.value("select bool_and(is_outside) from analytics.calibration where model = 'my_trees'")
    assert "MADE OUTSIDE" in project.run("bets", "--models", "my_trees,fundamental").stderr
    bets = project.query("select distinct signal, is_outside from analytics.bets order by 1")
    assert bets.to_numpy().tolist() == [["fundamental", False], ["my_trees", True]]


def test_a_file_s_forecast_of_a_match_to_come_joins_the_live_record(project):
    (first, _), (second, _) = best_two(project)
    project.write(
        "mine.csv",
        f"date;player;opponent;surface;P Player1\n{TODAY};{first};{second};clay;0,8\n{TODAY};{first};;clay;0,5\n",
    )
    assert (
        "mine.csv line 3: a player is missing"
        in project.run("write-predictions", "mine.csv", "--model", "hunch", status=3).stderr
    )
    live = project.query("select model, status, is_outside from analytics.predictions where split = 'live' order by 1")
    assert live.to_numpy().tolist() == [["elo", "scheduled", False], ["hunch", "scheduled", True]]
    project.write(
        "results.csv", f"date,winner,loser,surface,score,simulated\n{TODAY},{second},{first},clay,6-4 6-4,true\n"
    )
    project.run("ingest", "--no-link", "results.csv")


def test_an_edit_beats_the_old_version_and_a_correction_leaves_the_old_run_alone(project):
    seen = courtcast.folds(features="edge")
    reports = pd.read_csv("tables/scouting.csv")
    reports.loc[reports.Player == best_two(project)[0][0], "Edge"] = -9
    reports.to_csv("tables/scouting.csv", index=False)
    project.write("features/scouted.sql", FEATURE.format(value="greatest(reports.edge, -1)", later=""))
    result = project.run("compare", "edge", "--models", "fundamental", *SEASONS)
    assert "The new version beats the old" in result.stderr

    versions = project.query("from analytics.feature_versions where feature = 'player1_edge' order by version_number")
    assert [list(runs) for runs in versions.run_ids] == [[1, 2, 4, 5], [7]] and list(versions.is_current) == [
        False,
        True,
    ]
    assert "sign(" in versions.sql[0] and "greatest(" in versions.sql[1] and "scouting" in versions.upstream_sql[0]
    assert project.value("select min(edge) from outside.scouting") == -9
    for old, again in zip(seen, courtcast.folds(2, features="edge"), strict=True):
        assert old.train.equals(again.train) and old.test.equals(again.test)
    assert project.table("replay", 2).is_same.all()


def test_the_live_forecast_is_scored_beside_ours(project):
    scores = project.query("from analytics.live_scores").set_index("model")
    assert scores.log_loss["hunch"] == pytest.approx(-math.log(0.2))
    assert scores.gap_to_ours["hunch"] == pytest.approx(-math.log(0.2) - scores.log_loss["elo"])
