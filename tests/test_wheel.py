"""courtcast as `pip install .` leaves it, beside a user's own packages."""

import os
import subprocess
import sys

import pytest

from tests.wheel import FOLDERS


@pytest.fixture
def installed(built, before, home, monkeypatch):
    """It comes before the checkout on the path, after a folder in which the user has packages of the old names."""
    built[0].extractall(site := home.folder / "site")
    for name in FOLDERS[2:]:
        (home.folder / name).mkdir()
        (home.folder / name / "__init__.py").write_text("raise SystemExit('This is a package of the user.')")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [home.folder, site])))
    home.copy_of(before)
    return site / "courtcast"


def test_it_holds_every_source_file_under_one_name(built):
    wheel, sources = built
    names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert names == {f"courtcast/{source.removeprefix('courtcast/')}" for source in sources}


def test_it_forecasts_and_reports(installed, home):
    script = "import courtcast; print(courtcast.__file__, len(courtcast.leaderboard()), courtcast.write_report())"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=home.folder, text=True)
    assert output.split() == [str(installed / "__init__.py"), "6", "courtcast-report.html"]
    assert "forest" in home.run("predict", "--fixtures", "fixtures.csv", "--model", "forest", "--no-store").stdout


def test_a_new_dbt_test_or_a_changed_expectation_runs_on_unchanged_data(installed, home):
    (added := installed / "dbt_project/tests/nobody_plays.sql").write_text("select * from {{ ref('matches') }}")
    assert "a dbt test or an expectation has changed" in home.run("status").stdout
    message = home.run("build", status=1).stderr
    assert "nobody_plays" in message and "Building" not in message

    added.unlink()
    suite = installed / "expectations/suites/matches.py"
    suite.write_text(suite.read_text().replace('"clay", ', ""))
    assert "analytics.matches, column surface" in home.run("build", status=1).stderr
