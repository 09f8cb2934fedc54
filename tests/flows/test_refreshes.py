"""A refresh must give exactly what a whole build gives."""

import shutil
from datetime import date, timedelta

import pandas as pd
import pytest

from courtcast.warehouse import refreshes
from courtcast.warehouse.database import connect, scalar
from tests.small_tour import cut

TABLES = """
    select schema_name || '.' || table_name as name from duckdb_tables()
    where (schema_name in ('core', 'history', 'features') or table_name = 'ratings') and table_name <> 'mine'
"""


def rows(home, table, where="true"):
    """`after` has other features of the user's."""
    shared = "columns(lambda name: not regexp_matches(name, 'wins_lately|long_matches'))"
    return home.query(f"select {shared} from {table} where {where} order by all")


def refreshed_from(home, files):
    home.run("ingest", "--no-link", *files)
    return date.fromisoformat(home.run("build").stderr.partition("Refreshing the features from ")[2][:10])


def test_new_results_and_then_an_old_correction_give_the_tables_of_a_whole_build(before, after, home):
    home.copy_of(before)
    men, women = ((before.folder / "files").glob(f"*/{tour}_*") for tour in ("atp", "wta"))

    assert cut().date() - timedelta(days=14) <= refreshed_from(home, men) <= cut().date()
    of_men = "match_id in (select match_id from core.matches where tour = 'atp')"
    features = [rows(warehouse, "features.match_features", of_men) for warehouse in (before, home, after)]
    assert len(features[0]) < len(features[1])
    pd.testing.assert_frame_equal(features[1], features[2], check_exact=True)

    assert refreshed_from(home, women).year == 2023
    tables = after.query(TABLES).name
    assert len(tables) > 20
    for table in tables:
        pd.testing.assert_frame_equal(rows(home, table), rows(after, table), check_exact=True, obj=table)


@pytest.fixture
def built(before, tmp_path):
    with connect(shutil.copy(before.warehouse, tmp_path)) as connection:
        connection.execute("""
            create temporary table chosen as
            select matches.* from core.matches
            inner join core.odds using (match_id) inner join core.serve_statistics using (match_id)
            where season = 2024 and round = 'F' order by played_order limit 1
        """)
        yield connection


OF_MATCH = "match_id = (select match_id from chosen)"
CHANGES = {
    "score": f"update core.matches set score = '6-0 6-0 6-0 6-0' where {OF_MATCH}",
    "withdrawn match": f"delete from core.matches where {OF_MATCH}",
    "postponed match": f"update core.matches set played_order = 5000000, known_order = 5000000 where {OF_MATCH}",
    "odds": f"update core.odds set player1_odds = 99 where {OF_MATCH}",
    "prices": f"update core.market_prices set player1_odds = 99 where {OF_MATCH}",
    "statistics": f"update core.serve_statistics set winner_aces = 99 where {OF_MATCH}",
    "ranking": "insert into core.rankings select player1_id, match_date, played_order, 9999, 0 from chosen",
}


def moment_after(connection, change):
    connection.execute(change)
    refreshes.hash_core(connection)
    return (refreshes.first_changed_day(connection) or [None])[-1]


@pytest.mark.parametrize("change", CHANGES)
def test_a_refresh_starts_on_the_day_of_the_change(built, change):
    assert moment_after(built, CHANGES[change]) == scalar(built, "select played_order // 100 * 100 from chosen")


def test_a_changed_event_is_refreshed_from_its_first_match(built):
    of_event = "event_id = (select event_id from chosen)"
    first_day = scalar(built, f"select min(played_order) // 100 * 100 from core.matches where {of_event}")
    assert moment_after(built, f"update core.events set host_country = 'XXX' where {of_event}") == first_day


@pytest.mark.parametrize(
    "change",
    [
        "update core.players set birth_date = date '1950-01-01' where player_number = 0",
        "insert into store.filter_constants values ('atp', false, 'caution', 1)",
    ],
)
def test_a_change_that_reaches_back_to_the_start_rebuilds_everything(built, change):
    assert moment_after(built, change) is None


@pytest.mark.parametrize(
    ("later_hash", "later_stage", "is_possible"),
    [
        ("project_hash", "linking", True),
        ("null", "all", False),
        ("'edited'", "linking", False),
        ("project_hash", "part", False),
    ],
)
def test_a_refresh_needs_the_histories_as_this_project_left_them(built, later_hash, later_stage, is_possible):
    project = scalar(built, "select arg_max(project_hash, build_number) from store.builds")
    assert refreshes.can_refresh(built, project) and not refreshes.can_refresh(built, "edited")
    built.execute(f"""
        insert into store.builds (build_number, project_hash, stage)
        select build_number + 1, {later_hash}, '{later_stage}' from store.builds order by build_number desc limit 1
    """)
    assert refreshes.can_refresh(built, project) == is_possible
