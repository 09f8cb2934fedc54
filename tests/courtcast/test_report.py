"""The report's file, and the page as headless Chromium shows it."""

import math
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright
from scipy.stats import binomtest

from courtcast.cli.main import courtcast
from courtcast.report import writing
from courtcast.report.contents import read_contents
from courtcast.report.writing import refresh_report, write_report
from courtcast.warehouse.database import reading
from courtcast.warehouse.errors import CourtcastError
from tests.conftest import Home

AWKWARD = """<b>O'Neil & "Sons"</b></script>"""
CLUB = "date,winner,loser\n2024-05-01,Ann Ash,Bea Birch\n"


def invoke(home, *arguments):
    """In this process, which saves the imports of a new one."""
    result = CliRunner().invoke(courtcast, ["--warehouse", str(home.warehouse), *map(str, arguments)])
    assert result.exit_code == 0, (result.exception, result.output)
    return result


def rewrite(home, **queries):
    """Replace `analytics` relations by queries of themselves, or drop those given None. No build is needed."""
    with duckdb.connect(home.warehouse) as connection:
        for name, query in queries.items():
            if query:
                connection.execute(f"create temp table new_{name} as from analytics.{name} {query}")
            is_view = connection.execute(
                "from duckdb_views() where schema_name = 'analytics' and view_name = ?", [name]
            )
            connection.execute(f"drop {'view' if is_view.fetchall() else 'table'} analytics.{name}")
            if query:
                connection.execute(f"create table analytics.{name} as from new_{name}")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("No Chromium is on the PATH, so the report cannot be opened.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@contextmanager
def opened(browser, path):
    """On a phone. Whatever is done with the page, it may log nothing, request nothing else and never overflow."""
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page, messages, requests = context.new_page(), [], []
        page.on("console", lambda message: messages.append(message.text))
        page.on("pageerror", messages.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert (messages, requests) == ([], [path.as_uri()])


@pytest.fixture(scope="module")
def used(demo, tmp_path_factory):
    """The demo after every command that fills a section, and with an awkward name in each kind of place."""
    home = Home(tmp_path_factory.mktemp("used"))
    shutil.copy(demo.warehouse, home.warehouse)
    final = home.query("from analytics.matches where tour = 'atp' and round = 'F' order by match_date desc").iloc[0]
    fixtures = pd.DataFrame(
        {
            "date": [final.match_date.date(), final.match_date.date() + pd.Timedelta(days=200)],
            "player1": final.player1_name,
            "player2": [final.player2_name, f"new: {AWKWARD}"],
            "surface": final.surface,
            "round": "F",
        }
    )
    fixtures.to_csv(home.folder / "fixtures.csv", index=False)
    (home.folder / "draw.txt").write_text(f"{final.player1_name}\n{final.player2_name}\n", encoding="utf-8")
    # Once as if on the day of the final, and once too late for it.
    invoke(home, "predict", "--fixtures", home.folder / "fixtures.csv", "--model", "elo")
    with duckdb.connect(home.warehouse) as connection:
        connection.execute("update store.runs set started_at = ? where command = 'predict'", [final.match_date])
    invoke(home, "predict", "--fixtures", home.folder / "fixtures.csv", "--model", "logistic")
    invoke(home, "bets", "--models", "fundamental", "--seasons", "2024", "--tour", "atp", "--prices", "quoted")
    invoke(home, "explain", "--model", "elo")
    invoke(home, "simulate", home.folder / "draw.txt", "--surface", "clay", "--model", "elo", "--exact")
    invoke(home, "outlook", final.player1_name, "--model", "naive")
    literal = f"$${AWKWARD}$$"
    rewrite(
        home,
        ratings=f"select * replace (if(player_id = '{final.player2_id}', {literal}, player_name) as player_name)",
        importances=f"select * replace ({literal} as feature)",
        rejected_rows=f"select * replace ({literal} as reason, '/home/ann/results.csv' as file)",
        leaderboard="select * replace (model = 'fundamental' as is_in_sample, tour = 'wta' as trains_on_future)",
    )
    return home


@pytest.fixture(scope="module")
def page(browser, used):
    with opened(browser, write_report(used.warehouse)) as page:
        yield page


def test_run_ends_with_a_report_that_says_what_would_fill_it(demo):
    path = demo.folder / "courtcast-report.html"
    assert demo.output.stdout.splitlines()[-1] == f"The report is {path}"
    body = path.read_text("utf-8").partition("<script")[0]
    assert "Simulated data" in body and "Tennis Abstract" not in body
    suggested = re.findall(r'class="card empty".*?>courtcast (\w+)', body, re.DOTALL)
    assert suggested == ["predict", "bets", "explain", "simulate", "outlook"]


def test_a_retrain_refreshes_the_report(after):
    latest = after.value("select max(match_date) from analytics.matches where status != 'scheduled'")
    assert f"<dd>{latest.day} {latest:%b %Y}</dd>" in (after.folder / "courtcast-report.html").read_text("utf-8")


def test_every_section_is_drawn(page):
    assert page.locator(".empty").count() == 0
    for name in ("ratings", "leaderboard", "strategies", "importances", "outlooks", "coverage"):
        assert page.locator(f"#{name} .trace").count() > 0, name
    assert page.locator("#draws tbody tr").count() == 2


def test_names_stay_text(page):
    assert page.locator("#forecasts .fixture .name").last.text_content() == AWKWARD
    assert page.locator("#importances .ytick").first.text_content().strip() == AWKWARD
    assert page.locator("#rejections .name").first.text_content().startswith(f"{AWKWARD}results.csv line")


def test_forecasts_have_fair_odds_and_a_record(page, used):
    chance = used.value("select p_player1 from analytics.predictions where status = 'scheduled' order by run_id desc")
    assert page.locator("#forecasts .odds").all_inner_texts() == [f"{1 / chance:.2f}", f"{1 / (1 - chance):.2f}"]
    loss = used.value("select log_loss from analytics.live_scores")
    text = page.inner_text("#forecasts")
    assert f"{loss:.4f}" in text and f"{math.exp(-loss):.1%}" in text and text.count("logistic") == 1


def test_the_search_shows_a_history_with_its_uncertainty(page, used):
    page.get_by_role("searchbox").fill("nobody at all")
    assert "Nobody" in page.inner_text(".found")
    page.get_by_role("searchbox").fill("SONS óneil")
    page.keyboard.press("Enter")
    assert page.text_content(".player h3") == AWKWARD
    days = used.query(f"from analytics.ratings where player_name = $${AWKWARD}$$ order by valid_from")
    months = days.groupby((days.valid_from - pd.Timedelta(days=1)).dt.strftime("%Y-%m-15")).last()
    band, line = page.evaluate("document.querySelector('.player .js-plotly-plot').data.map(({x, y}) => ({x, y}))")
    assert line["x"] == list(months.index)
    assert line["y"] == pytest.approx(list(months.skill), abs=0.006)
    assert band["y"][: len(months)] == pytest.approx(list(months.skill + 1.96 * months.skill_sd), abs=0.016)


def test_the_rating_table_follows_the_tour_and_the_surface(page, used):
    for name in ("WTA", "Clay"):
        page.locator("#ratings").get_by_role("button", name=name, exact=True).click()
    best = used.query("""
        from analytics.ratings where tour = 'wta'
        qualify year(valid_to) = 9999 and valid_from > max(valid_from) over () - 365 order by clay_skill desc limit 3
    """)
    assert page.locator("#ratings td.name").all_inner_texts()[:3] == list(best.player_name)


def test_scores_and_returns_come_with_their_intervals_and_labels(page, used):
    def text_of(section):
        return page.inner_text(section).replace("−", "-")

    elo = used.query("from analytics.leaderboard where (model, tour, slice_by) = ('elo', 'atp', 'all')").iloc[0]
    assert f"{elo.gap_to_market_low:+.4f} to {elo.gap_to_market_high:+.4f}" in text_of("#leaderboard")
    assert "IN-SAMPLE" in text_of("#leaderboard") and "FUTURE" not in text_of("#leaderboard")
    page.locator("#leaderboard").get_by_role("button", name="WTA").click()
    assert "TRAINS ON THE FUTURE" in text_of("#leaderboard")

    bets = used.query("from analytics.strategies").iloc[0]
    assert f"{bets.return_low:+.1%} to {bets.return_high:+.1%}" in text_of("#strategies")
    assert "PRICES AS QUOTED" in text_of("#strategies") and "IN-SAMPLE" in text_of("#strategies")
    last_point = "document.querySelector('#strategies .js-plotly-plot').data[0].y.at(-1)"
    assert page.evaluate(last_point) == pytest.approx(1000 + bets.profit, abs=0.01)
    page.get_by_role("button", name="Running profit").click()
    assert page.evaluate(last_point) == pytest.approx(bets.profit, abs=0.01)


def test_calibration_has_wilson_s_intervals(demo):
    with reading(demo.warehouse) as connection:
        table = read_contents(connection).tables["calibration"]
    assert table.rows
    for row in pd.DataFrame(table.rows, columns=table.columns).itertuples():
        interval = binomtest(round(row.rate * row.matches), row.matches).proportion_ci(method="wilson")
        assert (row.low, row.high) == pytest.approx(interval, abs=1e-4)


def test_a_club_without_odds_in_an_older_warehouse(demo_copy, browser):
    rewrite(
        demo_copy,
        leaderboard="select * replace ('other' as tour, null as gap_to_market) where tour = 'atp'",
        ratings="select * replace ('other' as tour)",
        odds="where false",
        conflicts="select match_id",
        importances=None,
        draw_forecasts=None,
    )
    with opened(browser, write_report(demo_copy.warehouse)) as page:
        assert "Other, 20" in page.inner_text("#leaderboard")
        assert not re.search("Gap to the market|IN-SAMPLE|FUTURE", page.inner_text("#leaderboard"))
        assert "courtcast explain" in page.inner_text("#importances")


@pytest.fixture
def loaded(home):
    """A warehouse in which dbt has never run."""
    (home.folder / "club.csv").write_text(CLUB)
    invoke(home, "ingest", "--no-link", home.folder / "club.csv")
    return home


def test_files_that_are_only_loaded_are_credited(loaded, browser):
    with duckdb.connect(loaded.warehouse) as connection:
        connection.execute("insert into raw.files select * replace ('tml' as source) from raw.files")
    with opened(browser, write_report(loaded.warehouse.rename(loaded.folder / "our club.duckdb"))) as page:
        assert page.url.endswith("our%20club-report.html")
        assert "courtcast build --warehouse 'our club.duckdb'" in page.inner_text("#unbuilt")
        assert page.locator("#simulated").count() == 0
        assert page.locator("#credits h3").all_inner_texts() == [
            "Your own files",
            "TennisMyLife (stats.tennismylife.org)",
        ]
        assert "not for commercial use" in page.inner_text("#credits")
        assert page.get_attribute("meta[http-equiv]", "content").startswith("default-src 'none'")


def test_the_command_imports_nothing_slow(loaded):
    code = "import sys; from courtcast.cli.main import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, "report", "--out", "new/week.html"]
    path, modules = subprocess.check_output(command, cwd=loaded.folder, text=True).splitlines()
    assert Path(path) == loaded.folder / "new/week.html" and Path(path).is_file()
    assert not {"sklearn", "prefect", "dbt", "great_expectations", "matplotlib", "plotly"} & set(modules.split())


@pytest.mark.parametrize("name", ["courtcast.duckdb", "club.csv", "notes.html", "."])
def test_nothing_but_a_report_is_replaced(loaded, name):
    (loaded.folder / "notes.html").write_text("<p>Mine</p>")
    before = {path: path.read_bytes() for path in loaded.folder.iterdir() if path.is_file()}
    with pytest.raises(CourtcastError, match=r"ends in \.html|not a courtcast report"):
        write_report(loaded.warehouse, loaded.folder / name)
    assert {path: path.read_bytes() for path in loaded.folder.iterdir() if path.is_file()} == before


def test_a_failed_refresh_warns_and_keeps_the_last_report(loaded, monkeypatch):
    path = write_report(loaded.warehouse)
    assert refresh_report(loaded.warehouse) == path
    before, files, warnings = path.read_bytes(), set(loaded.folder.iterdir()), []

    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    monkeypatch.setattr(writing.log, "warning", lambda text, *values, **_: warnings.append(text % values))
    assert refresh_report(loaded.warehouse) is None
    assert "is published" in warnings[0] and "No space left" in warnings[0]
    assert (path.read_bytes(), set(loaded.folder.iterdir())) == (before, files)
