"""Outside tables as users save them, through one build."""

import duckdb
import pandas as pd
import pytest

from tests.conftest import Home

# Each is the same three rows.
FORMS = {
    "clean.csv": (
        "player,known,points,share,is_fit\n{a},2023-03-13,1250,0.5,true\n{a},2023-04-02,980,,false\n"
        "{b},2023-04-02,7,0.25,true\n"
    ),
    "german.csv": (
        "Liste vom April\n\nPLAYER;Known ;Points;Share;Is fit\n{b};02.04.2023;7;0,25;yes\n;;;;\n"
        "{a};13.03.2023;1.250;0,5;Yes\n{a};02.04.2023;980;n/a;no\n"
    ),
    "american.csv": (
        "player\tknown\tpoints\tshare\tis_fit\n{a_turned}\t3/13/23\t1,250\t50%\tY\n{a_id}\t4/2/23\t980\t-\tN\n"
        "{b_upper}\tApr 2, 2023\t7\t25%\tY\n{b}\t4/2/23\t7\t25%\tY\n"
    ),
}
FAULTY = """player,known,points,it's a "note"
{a},2023-01-01 09:00,1,morning
{a},2023-01-01 6:30 pm,2,'); drop table core.matches; -- {{{{ 1 / 0 }}}}
{a},2023-01-02T20:59:00Z,3,in time
{a},2023-01-03T17:00:00-05:00,4,too late for Auckland
{b},2023-01-01,5,one
{b},2023-01-01,6,other
Nobody Atall,2023-01-01,7,
{b},soon,8,
{b},2023-01-05,lots,
{b},2023-01-06,9,a,b
"""
TABLES = ("clean", "german", "american", "columnar", "workbook", "parts", "inside", "attached")


@pytest.fixture(scope="module")
def built(after, tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("tables")).copy_of(after)
    (a, a_id), (b, _) = home.query(
        "select player1_name, player1_id from core.matches where tour = 'atp' group by all "
        "order by count(*) desc, 2 limit 2"
    ).to_numpy()
    names = {"a": a, "b": b, "a_id": a_id, "a_turned": ", ".join(a.split(maxsplit=1)[::-1]), "b_upper": b.upper()}
    for file, text in (FORMS | {"faulty.csv": FAULTY}).items():
        (home.folder / file).write_text(text.format(**names))
    clean = pd.read_csv(home.folder / "clean.csv", parse_dates=["known"])
    clean.to_parquet(home.folder / "columnar.parquet")
    clean.to_excel(home.folder / "workbook.xlsx", index=False)
    clean[:1].to_csv(home.folder / "part-1.csv", index=False, date_format="%d/%m/%Y")
    clean[1:].iloc[:, ::-1].to_csv(home.folder / "part-2.csv", index=False, date_format="%d/%m/%Y")
    for file in (home.warehouse, home.folder / "other.duckdb"):
        with duckdb.connect(file) as connection:
            connection.execute(f"create table given as from '{home.folder / 'columnar.parquet'}'")
    weather = home.query("""
        select tournament as city, match_date as day, match_date - 1 as known, dayofyear(match_date) as celsius
        from analytics.matches where season = 2023 and level = 'slam' and not is_date_estimated group by all
    """)
    weather.to_csv(home.folder / "weather.csv", index=False)
    (home.folder / "features/heat.sql").write_text("""
        select spine.match_id, weather.celsius from {{ ref('match_spine') }} as spine
        asof left join {{ ref('weather') }} as weather
            on spine.venue_key = weather.venue_key and spine.match_date = weather.day
            and spine.earliest_order > weather.known_order
    """)
    (home.folder / "features/fit.sql").write_text(
        "select match_id, side, last.share from {{ ref('match_sides') }} as sides "
        "{{ state_before('last', ref('clean')) }}"
    )
    places = {name: f'path = "{name}.*"' for name in (*TABLES, "faulty", "weather")} | {
        "parts": 'path = "part-*.csv"',
        "inside": 'table = "main.given"',
        "attached": 'path = "other.duckdb"\ntable = "given"',
    }
    with (home.folder / "courtcast.toml").open("a") as settings:
        for name, place in places.items():
            key = ["city", "day"] if name == "weather" else ["player"]
            settings.write(f'[tables.{name}]\n{place}\nkey = {key}\nknown_at = "known"\n')
    return home, home.run("build").stderr, a_id


@pytest.mark.parametrize("name", TABLES)
def test_every_form_gives_the_same_rows(built, name):
    home, _, first_id = built
    query = f"""
        select player_id = '{first_id}', known_date::varchar, points, coalesce(share, -1), is_fit
        from outside.{name} order by points
    """
    assert home.query(query).to_numpy().tolist() == [
        [False, "2023-04-02", 7, 0.25, True],
        [True, "2023-04-02", 980, -1, False],
        [True, "2023-03-13", 1250, 0.5, True],
    ]


def test_a_day_s_last_row_counts_and_text_stays_text(built):
    rows = built[0].query("select known_date::varchar, it_s_a_note from outside.faulty where points > 0 order by 1")
    assert rows.to_numpy().tolist() == [
        ["2023-01-01", "'); drop table core.matches; -- {{ 1 / 0 }}"],
        ["2023-01-02", "in time"],
        ["2023-01-04", "too late for Auckland"],
    ]


def test_each_fault_is_listed_with_its_line(built):
    home, log, _ = built
    faults = home.query(
        "select line, extent, reason[:22] from analytics.rejected_rows where layout = 'outside_rows' order by 1"
    )
    assert faults.to_numpy().tolist() == [
        [6, "row", "another row has its ke"],
        [7, "row", "another row has its ke"],
        [8, "row", 'an unknown player ("No'],
        [9, "row", "the time at which it b"],
        [10, "cell", "points is not a number"],
        [11, "row", "more cells than the he"],
    ]
    assert "Rejected faulty.csv line 10: points is not a number (lots)" in log


def test_weather_is_found_by_venue_and_day(built):
    rows = built[0].query("""
        select celsius, dayofyear(match_date) as day
        from features.match_features inner join core.matches using (match_id)
        where season = 2023 and level = 'slam' and not is_date_estimated
    """)
    assert len(rows) > 50 and list(rows.celsius) == list(rows.day)


def test_only_the_user_s_part_is_built_and_a_changed_table_is_noticed(built, home):
    built_nodes = (built[0].folder / ".courtcast/courtcast.duckdb/dbt/build.log").read_text()
    assert "features.match_features" in built_nodes and "history." not in built_nodes
    assert "built and checked" in home.copy_of(built[0]).run("status").stdout
    (home.folder / "german.csv").unlink()
    assert "built and checked" in home.run("status").stdout
    pd.read_csv(home.folder / "weather.csv").tail(30).to_csv(home.folder / "weather.csv", index=False)
    assert "your own features or tables have changed" in home.run("status").stdout


def test_a_new_row_refreshes_the_matches_after_it(built, home):
    first_id, day = built[2], "2024-06-01"
    with (home.copy_of(built[0]).folder / "clean.csv").open("a") as table:
        table.write(f"{first_id},{day},1,0.75,true\n")
    assert "The table clean has changed" in home.run("predict", "--fixtures", "fixtures.csv", "--no-store").stderr
    assert f"Refreshing the features from {day} on" in home.run("build").stderr
    shares = home.query(f"""
        select match_date > '{day}' as is_later, max(player1_share) as share
        from features.match_features inner join core.matches using (match_id)
        where player1_id = '{first_id}' group by 1 order by 1
    """)
    assert shares.to_numpy().tolist() == [[False, 0.5], [True, 0.75]]
