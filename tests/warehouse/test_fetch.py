"""`fetch`, against a server on loopback."""

import os
import socket
import time
from dataclasses import replace
from datetime import date
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from courtcast.demo.write import DemoSettings, write_demo
from courtcast.flows import tasks
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.fetch import download
from courtcast.warehouse.fetch.mirror import fetch
from courtcast.warehouse.settings import FetchSettings
from tests.loopback_site import serving

SEASON = "/tml/2024.csv"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    write_demo(folder, DemoSettings(first_season=2022, size=0.25), layouts=("tml", "valuebetennis"))
    return {f"/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in folder.rglob("*.csv")}


@pytest.fixture
def server(published, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "FIRST_PAUSE_SECONDS", 0)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(published, tmp_path / "data", 2022) as server:
        yield server


@pytest.fixture
def season_file(server, tmp_path):
    fetch(server.settings)
    server.requests.clear()
    return tmp_path / "data/tml/2024.csv"


def asked_for(server, path):
    return [headers for asked, headers in server.requests if asked == path]


def test_a_second_fetch_takes_only_what_has_grown(server, season_file):
    server.files[SEASON] += server.files[SEASON].splitlines(keepends=True)[-1]
    reports = fetch(server.settings)
    assert [report.outcomes["downloaded"] for report in reports] == [1, 0]
    assert season_file.read_bytes() == server.files[SEASON]
    [headers] = asked_for(server, "/tml/2023.csv")
    assert headers["If-None-Match"] and headers["User-Agent"].startswith("courtcast/")


def test_a_file_that_was_edited_is_fetched_afresh(server, season_file):
    season_file.write_text("scribbles")
    fetch(server.settings)
    assert season_file.read_bytes() == server.files[SEASON]


@pytest.mark.parametrize(
    ("trick", "words"),
    [
        (lambda handler, body: handler.reply(200, b"<html>Down for repairs</html>"), "error page"),
        (lambda handler, body: handler.reply(200, b""), "error page"),
        (lambda handler, body: handler.reply(200, body[:-60]), "cut off"),
        (lambda handler, body: handler.reply(200, b"".join(body.splitlines(True)[:5])), "has 4 rows"),
        (lambda handler, body: handler.reply(200, body[:900], Content_Length=len(body)), "broke off"),
        (lambda handler, body: handler.reply(302, Location="http://127.0.0.1:1/"), "another site"),
        (lambda handler, body: handler.reply(302, Location=SEASON), "circle"),
        (lambda handler, body: handler.reply(500), "500"),
        (lambda handler, body: time.sleep(1.5), "cannot be reached"),
    ],
)
def test_a_bad_answer_never_replaces_a_good_file(server, season_file, monkeypatch, trick, words):
    monkeypatch.setattr(download, "SILENCE_SECONDS", 1)
    server.tricks[SEASON] = [lambda handler: trick(handler, server.files[SEASON])] * 10
    [problem] = fetch(server.settings)[0].problems
    assert words in problem
    assert season_file.read_bytes() == server.files[SEASON]
    assert len(asked_for(server, SEASON)) <= 4


def test_a_season_that_has_not_opened_is_no_failure_in_january(server, monkeypatch):
    server.files["/tml/2025.csv"] = server.files[SEASON].splitlines(keepends=True)[0]
    server.files["/tml/2025_wta.csv"] = b"<html>No such file</html>"
    problem_counts = []
    for today in (date(2025, 1, 2), date(2025, 6, 2)):
        monkeypatch.setattr("courtcast.warehouse.fetch.mirror.date", SimpleNamespace(today=lambda today=today: today))
        problem_counts.append([len(report.problems) for report in fetch(replace(server.settings, since=2025))])
    assert problem_counts == [[0, 0], [1, 1]]


def test_a_passing_failure_is_retried(server, tmp_path):
    server.tricks[SEASON] = [lambda handler: handler.reply(503), lambda handler: handler.reply(429, Retry_After=0)]
    assert fetch(server.settings)[0].problems == []
    assert (tmp_path / "data/tml/2024.csv").read_bytes() == server.files[SEASON]


def test_a_site_that_refuses_is_not_asked_again(server):
    server.tricks["/tml/ATP_Database.csv"] = [lambda handler: handler.reply(403)]
    tml, valuebetennis = fetch(server.settings)
    assert "403" in tml.problems[0] and valuebetennis.outcomes["downloaded"] == 3
    assert sum(path.startswith("/tml") for path, _ in server.requests) == 1


def test_an_oversized_file_is_refused(server, monkeypatch):
    monkeypatch.setattr(download, "MAX_FILE_BYTES", 100)
    with pytest.raises(CourtcastError, match="larger than the limit"):
        fetch(server.settings)


def test_offline_it_points_to_the_demo_and_to_local_files(server):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(CourtcastError, match=r"offline.*--demo.*run PATH"):
            fetch(FetchSettings(server.settings.folder, 2022, address, address))


def test_run_fetch_goes_from_nothing_to_forecasts(server, home):
    (home.folder / "courtcast.toml").write_text(f'[fetch]\nsince = 2022\ntml_url = "{server.settings.tml_url}"')
    environment = os.environ | {"COURTCAST_VALUEBETENNIS_URL": server.settings.valuebetennis_url}
    result = home.run("run", "--fetch", env=environment)
    assert "TennisMyLife" in result.stderr and "CC BY 4.0" in result.stderr
    assert {"elo", "rank", "market"} <= set(home.query("select distinct model from analytics.predictions").model)


def test_a_flow_asks_again_when_nothing_could_be_fetched(monkeypatch):
    answers = Mock(side_effect=[CourtcastError("Nothing could be downloaded."), []])
    monkeypatch.setattr(tasks.mirror, "fetch", answers)
    assert tasks.fetch.with_options(retry_delay_seconds=0)().name == "courtcast-data" and answers.call_count == 2
