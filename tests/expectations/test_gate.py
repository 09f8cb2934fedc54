import re
from pathlib import Path
from urllib.parse import urlsplit

import duckdb
import numpy as np
import pandas as pd
import pytest
from great_expectations.data_context import EphemeralDataContext
from sklearn.metrics import roc_auc_score

from courtcast.expectations import checkpoint
from courtcast.expectations.checkpoint import run_checkpoint
from courtcast.expectations.gate import check_inputs, check_predictions
from courtcast.expectations.own_suites import own_suite
from courtcast.expectations.predictability import auc
from courtcast.expectations.suite import Suite
from courtcast.expectations.suites.draws import draw_suites
from courtcast.expectations.suites.features import feature_suites
from courtcast.expectations.suites.leaks import leak_suites
from courtcast.expectations.suites.matches import match_suites
from courtcast.expectations.suites.odds import odds_suites
from courtcast.expectations.suites.volume import volume_suites
from courtcast.warehouse.errors import CourtcastError


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if "data_docs" not in request.node.name:  # Rendering them is most of a small gate's time.
        monkeypatch.setattr(EphemeralDataContext, "build_data_docs", lambda context: None)
        monkeypatch.setattr(checkpoint, "make_self_contained", Path.absolute)


def validate(suites):
    return run_checkpoint(list(suites), Path("gate").absolute())


def warehouse(count=6_000, players=400, skill_spread=0.8, tour="atp"):
    """Honest tables: six seasons of matches between random players, decided by their skills."""
    rng = np.random.default_rng(0)
    number = np.arange(count)
    skill = rng.normal(0, skill_spread, players)
    one = rng.integers(players, size=count)
    two = (one + rng.integers(1, players, size=count)) % players
    truth = np.clip(1 / (1 + np.exp(skill[two] - skill[one])), 0.001, 0.999)
    connection = duckdb.connect()
    columns = {
        "n": number,
        "one": one,
        "two": two,
        "skill1": skill[one],
        "skill2": skill[two],
        "truth": truth,
    }
    connection.register("drawn", pd.DataFrame(columns | {"won": rng.random(count) < truth}))
    connection.execute(f"""
        create schema analytics; create schema features; create schema store;
        create table analytics.matches as select
            n as match_id, '{tour}' as tour, 2019 + n % 6 as season, n // 60 as event_id,
            make_date(season, 1, 1) + (event_id % 300)::int as match_date, 'Open' as tournament,
            'challenger' as level, false as is_qualifying, 'clay' as surface, 'R32' as round, 3 as best_of,
            'p' || one as player1_id, 'p' || two as player2_id, 'completed' as status, won as player1_won
        from drawn;
        create table analytics.set_aside_matches as select match_id, tour, season, match_id as kept_match_id
        from analytics.matches limit 0;
        create table analytics.odds as select
            n as match_id, 'pinnacle' as bookmaker, 'closing' as quote,
            1 / (0.05 + 0.93 * truth) as player1_odds, 1 / (0.98 - 0.93 * truth) as player2_odds
        from drawn;
        create table features.match_features as select
            n as match_id, skill1::float as player1_skill, skill2::float as player2_skill,
            (skill1 - skill2)::float as skill_diff, null::float as never_known, n % 2 = 0 as is_indoor,
            'clay' as surface, 'text' || n as "free text", null::varchar as no_text
        from drawn;
        create table store.predictions as select
            1 as run_id, 'elo' as model, 'yearly' as split, match_id, player1_id, player2_id,
            truth as p_player1, make_date(season - 1, 12, 31) as trained_through
        from analytics.matches inner join drawn on match_id = n;
    """)
    return connection


def after(sql, **settings):
    connection = warehouse(**settings)
    connection.execute(sql)
    return connection


def failed(suite, sql):
    return [result.column_name for result in validate(suite(after(sql))).failures]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"count": 0},
        {"count": 5, "players": 3, "tour": "other"},
        {"count": 3_000, "players": 12, "skill_spread": 30, "tour": "other"},
        {"players": 60, "skill_spread": 5},
    ],
    ids=["tour", "empty", "five rows", "strict pecking order", "lopsided tour"],
)
def test_honest_data_passes(settings):
    connection = warehouse(**settings)
    assert check_inputs(connection, Path.cwd()).failures == ()
    assert check_predictions(connection, Path.cwd(), 1).failures == ()


def test_gaps_partial_seasons_and_no_odds_pass():
    connection = after("""
        delete from analytics.odds;
        delete from analytics.matches where season = 2021 or season in (2019, 2024) and match_id > 30;
        delete from features.match_features where match_id not in (select match_id from analytics.matches);
    """)
    assert check_inputs(connection, Path.cwd()).failures == ()


@pytest.mark.parametrize(
    ("change", "columns"),
    [
        ("match_id = 1 where match_id = 2", ["match_id"]),
        (
            "match_id = null, tour = null, season = null, match_date = null, player1_id = null, "
            "player2_id = null, status = null where match_id = 2",
            ["match_id", "tour", "season", "match_date", "player1_id", "player2_id", "status"],
        ),
        (
            "tour = 'ATP', level = 'G', surface = 'Clay', status = 'RET', best_of = 4 where match_id = 2",
            ["tour", "level", "surface", "status", "best_of"],
        ),
        ("player2_id = player1_id where match_id = 2", ["player2_id"]),
        ("player1_won = null where match_id = 2", ["player1_won"]),
        ("status = 'scheduled' where match_id = 2", ["player1_won"]),
        ("player1_won = true where season = 2024 and match_id < 1500", ["player1_won"]),
        ("player1_won = true where match_id % 11 = 0", ["player1_won"]),
    ],
)
def test_faulty_matches(change, columns):
    assert failed(match_suites, f"update analytics.matches set {change}") == columns


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        ("level = 'slam' where season = 2020", "900 slam"),
        ("level = 'tour', season = 2020", "4,800 tour-level"),
        ("player1_id = 'busy' where season = 2020 and match_id < 1500", "200 matches"),
        ("event_id = 0, match_date = date '2020-01-01' where season = 2020", "knockout"),
    ],
)
def test_implausible_volume(change, phrase):
    [failure] = validate(volume_suites(after(f"update analytics.matches set {change}"))).failures
    assert phrase in failure.expectation
    assert "2020" in failure.examples


@pytest.mark.parametrize(
    ("copy", "columns"),
    [
        ("'R32' as round", ["event_id"]),
        ("'R16' as round, 'new' || match_id as player2_id", ["player1_won"]),
        ("'F' as round, match_date - 1 as match_date, 'new' || match_id as player2_id", ["player1_won", "match_date"]),
    ],
)
def test_many_broken_draws_fail_and_a_few_do_not(copy, columns):
    copies = f"insert into analytics.matches select * replace ({copy}) from analytics.matches where season = 2020"
    assert failed(draw_suites, copies) == columns
    assert failed(draw_suites, f"{copies} limit 10") == []


@pytest.mark.parametrize(("count", "kept", "columns"), [(20, "null", []), (200, "null", ["reason"]), (200, "1", [])])
def test_only_many_matches_set_aside_for_their_draws_fail(count, kept, columns):
    rows = f"insert into analytics.set_aside_matches select range, 'atp', 2020, {kept} from range({count})"
    assert failed(draw_suites, rows) == columns


def test_a_season_doubled_under_other_ids_and_sides():
    doubled = """
        insert into analytics.matches select * replace (
            -match_id as match_id, event_id + 1000 as event_id,
            player2_id as player1_id, player1_id as player2_id
        ) from analytics.matches where season = 2020
    """
    assert failed(volume_suites, doubled) == ["match_date"]


PRICES = "player1_odds, player2_odds"


@pytest.mark.parametrize(
    ("change", "columns"),
    [
        ("match_id = 1 where match_id = 2", ["match_id, bookmaker, quote"]),
        (
            "bookmaker = null, quote = 'late', match_id = -1 where match_id = 2",
            ["bookmaker", "quote", "match_id"],
        ),
        ("player1_odds = 1, player2_odds = 30 where match_id = 2", ["player1_odds"]),
        ("player2_odds = null where match_id = 2", ["player2_odds"]),
        ("player1_odds = 2.1, player2_odds = 2.1 where match_id = 2", [PRICES]),
        ("player1_odds = 2.1, player2_odds = 2.1, bookmaker = 'best' where match_id = 2", []),
        ("player1_odds = 2.3, player2_odds = 2.3, bookmaker = 'best' where match_id = 2", [PRICES]),
        ("player1_odds = 1.5, player2_odds = 1.5 where match_id = 2", [PRICES]),
        ("player1_odds = 1.5, player2_odds = 1.5, bookmaker = 'average' where match_id = 2", []),
        ("player1_odds = player2_odds, player2_odds = player1_odds where match_id % 6 = 5", [PRICES]),
        ("player1_odds = player2_odds, player2_odds = player1_odds where match_id // 6 % 2 = 0", [PRICES]),
    ],
)
def test_odds(change, columns):
    assert failed(odds_suites, f"update analytics.odds set {change}") == columns


@pytest.mark.parametrize(
    ("change", "columns"),
    [
        ("match_id = 1 where match_id = 2", ["match_id", "match_id"]),
        ("match_id = -1 where match_id = 2", ["match_id", "match_id"]),
        ("skill_diff = 'inf' where match_id = 2", ["skill_diff"]),
        ("never_known = 'nan' where match_id = 2", ["never_known"]),
    ],
)
def test_faulty_features(change, columns):
    assert failed(feature_suites, f"update features.match_features set {change}") == columns


@pytest.mark.parametrize(
    ("added", "column"),
    [
        ("if(player1_won, -2, 2) + hash(match_id) % 5 as games_diff", "games_diff"),
        ("player1_won as flag", "flag"),
        ("if(player1_won, '2-0', '0-2') as sets", "sets"),
        ("if(season = 2024, player1_won::int, match_id % 7 / 6) as recent", "recent"),
        (
            "match_id + player1_won::int as player1_wins, match_id as player2_wins",
            "player1_wins - player2_wins",
        ),
        ("if(player1_won and match_id % 7 = 0, null, 180) as height", "height"),
        (
            "if(match_id % 7 < 3 or match_id % 7 = 3 and player1_won, null, 1) as player1_price, "
            "if(match_id % 7 < 3 or match_id % 7 = 3 and not player1_won, null, 1) as player2_price",
            "player1_price, player2_price",
        ),
    ],
)
def test_leaks_are_named(added, column):
    sql = f"create or replace table features.match_features as select match_id, {added} from analytics.matches"
    assert failed(leak_suites, sql) == [column]


@pytest.mark.parametrize(
    ("change", "columns"),
    [
        ("p_player1 = 1 where match_id = 2", ["p_player1"]),
        ("p_player1 = 'nan' where match_id = 2", ["p_player1"]),
        ("p_player1 = 1, run_id = 2 where match_id = 2", []),
        ("match_id = 1 where match_id = 2", ["model, split, match_id", "match_id", "trained_through"]),
        ("match_id = -1 where match_id = 2", ["match_id"]),
        ("match_id = -1, split = 'live' where match_id = 2", []),
        ("trained_through = date '2019-01-01' where match_id = 0", ["trained_through"]),
        ("trained_through = date '2030-01-01', split = 'leave-one-tournament-out'", []),
        ("p_player1 = if(won, 0.8, 0.2) from drawn where n = match_id and n % 6 = 5", ["p_player1"]),
    ],
)
def test_predictions(change, columns):
    report = check_predictions(after(f"update store.predictions set {change}"), Path.cwd(), 1)
    assert [result.column_name for result in report.failures] == columns


def test_the_error_names_table_column_and_rows():
    report = check_inputs(
        after("update features.match_features set skill_diff = 'inf' where match_id = 4321"), Path.cwd()
    )
    with pytest.raises(CourtcastError, match=r"(?s)features\.match_features, column skill_diff.*4321 +inf"):
        report.accept(None)


def test_an_unbuilt_warehouse_says_what_to_run():
    with pytest.raises(CourtcastError, match="courtcast build"):
        check_inputs(duckdb.connect(), Path.cwd())


def test_a_broken_expectation_is_not_blamed_on_the_data():
    suite = Suite("broken", "table", [], pd.DataFrame({"present": [1]}))
    suite.at_most("absent", "It is small.", "absent", 1)
    with pytest.raises(CourtcastError, match="Could not check"):
        validate([suite])


def test_auc_agrees_with_scikit_learn_on_ties():
    rng = np.random.default_rng(0)
    won = rng.random(500) < 0.4
    scores = rng.integers(4, size=500) + won
    assert auc(scores, won) == pytest.approx(roc_auc_score(won, scores))


def test_the_failure_links_data_docs_that_stand_alone_and_keep_text_as_text():
    report = check_inputs(after("update analytics.odds set quote = '<b>late' where match_id = 2"), Path.cwd())
    with pytest.raises(CourtcastError, match=re.escape(report.docs_url)):
        report.accept(None)
    index = Path(urlsplit(report.docs_url).path)
    [link] = re.findall(r'fa-times"></i><a href="([^"]+)"', index.read_text())
    page = (index.parent / link).read_text()
    assert "quote is one of opening, closing." in page and "lt;b&" in page and "<b>late" not in page
    assert [file for file in index.parent.rglob("*.html") if re.search("<(script|link|img)", file.read_text())] == []


def test_a_fault_in_very_many_rows_hides_no_other():
    many = (
        "update analytics.matches set surface = 'ice'; update analytics.matches set match_id = 1 where match_id = 5999"
    )
    found = validate(match_suites(after(many))).failures
    assert [(result.column_name, result.observed) for result in found] == [
        ("match_id", "2 exception(s)"),
        ("surface", "6,000 exception(s)"),
    ]


def own_report(text):
    Path("mine.py").write_text(f"import great_expectations as gx, great_expectations.expectations as gxe\n{text}")
    return run_checkpoint([own_suite(duckdb.connect(), Path("mine.py"), 1)], Path("gate").absolute())


def test_a_user_s_suite_sees_its_values_as_they_are_and_may_only_warn():
    report = own_report("""
ROWS = "select unnest(['<5', '<b>x']) as size;"
EXPECTATIONS = gx.ExpectationSuite("sizes", [
    gxe.ExpectColumnValuesToBeInSet(column="size", value_set=["<5"], severity="warning"),
    gxe.ExpectTableRowCountToBeBetween(min_value=3),
    gxe.ExpectColumnValuesToNotBeNull(column="size"),
])""")
    assert [result.observed for result in report.results] == ["1 of 2 rows break it", "2", "0 of 2 rows break it"]
    assert [failure.expectation for failure in report.failures] == ["ExpectTableRowCountToBeBetween(min_value=3)"]
    assert [file for file in Path("gate").rglob("*.html") if "<b>x" in file.read_text()] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 / 0", "mine.py cannot be run: ZeroDivisionError"),
        ("ROWS = 'nowhere'", "must set ROWS"),
        ("ROWS, EXPECTATIONS = 'nowhere', []", "its ROWS cannot be read.*nowhere"),
        ("ROWS, EXPECTATIONS = 'select 1 as x', [gxe.ExpectColumnValuesToNotBeNull(column='y')]", "mine.py, column y"),
    ],
)
def test_a_mistake_in_a_user_s_suite_is_named(text, words):
    with pytest.raises(CourtcastError, match=words):
        own_report(text)
