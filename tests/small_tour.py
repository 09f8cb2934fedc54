"""One user's story on a small simulated tour: a first run, forecasts of fixtures, and then a retrain."""

import time
from dataclasses import dataclass, replace
from functools import cache

import duckdb
import pandas as pd

from courtcast.demo.simulation.tour import TOURS, simulate_tour
from courtcast.demo.write import WRITERS
from tests.conftest import without_the_shared_server
from tests.manual import examples

OWN_FEATURE = """
select sides.match_id, sides.side, count(*) filter (earlier.has_won) as wins_lately
from {{ ref('match_sides') }} as sides
left join {{ ref('player_results') }} as earlier
    on sides.player_id = earlier.player_id and sides.played_order > earlier.known_order
    and earlier.known_order >= sides.played_order - {{ days(60) }}
group by all;
"""
OWN_DESCRIPTION = """
models:
  - name: lately
    columns:
      - {name: wins_lately, description: Wins in the last weeks.}
"""
SETTINGS = """
[models.forest]
estimator = "sklearn.ensemble.RandomForestClassifier"
params = {n_estimators = 10, max_depth = 3}
features = ["elo", "wins_lately"]
"""
OWN_TABLES = ("analytics.results", "analytics.events", "analytics.my_results", "features.mine")
NEWCOMER = "Zoltán Quixby"


@cache
def tours():
    return [simulate_tour(tour, 2021, 2024, size=0.25, seed=1) for tour in TOURS]


def main_draws():
    matches = tours()[0].matches
    return matches[~matches.is_qualifying & (matches.level != "challenger") & (matches.season == 2024)]


def cut():
    """The day of an event's quarter-finals, late in the last season."""
    days = main_draws().query("round == 'QF'").groupby("tournament").match_date.min().sort_values()
    return days.iloc[-3]


def write_files(folder, simulated_tours):
    for layout in ("sackmann", "tennis-data"):
        WRITERS[layout](simulated_tours, folder / layout)


def fixtures():
    """The next four matches, with the true winner of each. The last has a player who is not in the files yet."""
    coming = main_draws().query("round == 'QF'").loc[lambda matches: matches.match_date >= cut()]
    coming = coming.sort_values("match_date", kind="stable").head(4)
    listed = pd.DataFrame(
        {
            "date": coming.match_date + pd.to_timedelta([0, 0, 3, 0], unit="D"),
            "tour": "atp",
            "tournament": coming.tournament,
            "surface": coming.surface,
            "round": coming["round"],
            "best_of": coming.best_of,
            "player1": coming.winner_name,
            "player2": coming.loser_name,
        }
    )
    listed.iloc[3, -1] = NEWCOMER
    listed["winner"] = listed.player1
    listed.iloc[1, [6, 7]] = listed.iloc[1, [7, 6]].to_numpy()
    return listed


def first_run(home):
    earlier = [
        replace(
            tour,
            matches=tour.matches[tour.matches.match_date < cut()],
            rankings=tour.rankings[tour.rankings.ranking_date < cut()],
        )
        for tour in tours()
    ]
    write_files(home.folder / "files", earlier)
    (home.folder / "features").mkdir()
    (home.folder / "features" / "lately.sql").write_text(OWN_FEATURE)
    (home.folder / "features" / "lately.yml").write_text(OWN_DESCRIPTION)
    (home.folder / "courtcast.toml").write_text(SETTINGS)
    home.run(
        "run", "files", "--models", "elo,logistic,forest", "--seasons", "2023-2024", env=without_the_shared_server()
    )
    fixtures().drop(columns="winner").to_csv(home.folder / "fixtures.csv", index=False)
    home.run("predict", "--fixtures", "fixtures.csv", "--model", "forest")
    # The tour is in the past, so the forecasts are moved back to when its user would have made them.
    with duckdb.connect(home.warehouse) as connection:
        connection.execute("update store.runs set started_at = ? where split = 'live' and command = 'predict'", [cut()])
        connection.execute("update store.predictions set predicted_at = ? where split = 'live'", [cut()])


@dataclass(frozen=True)
class Retrains:
    messages: list[str]
    counts_seen_by_reader: set[int]


def retrain(home, before):
    """Two retrains started together, while a reader keeps querying. They find the new files where the old ones were."""
    home.copy_of(before)
    men, women = tours()
    write_files(before.folder / "files", [_with_newcomer(men), _corrected(women)])
    (home.folder / "features" / "lately.sql").write_text(OWN_FEATURE.replace("days(60)", "days(90)"))
    for language, suffix in (("sql", "sql"), ("yaml", "yml")):
        (home.folder / f"features/long_matches.{suffix}").write_text(examples("docs/features.md", language)[0])
    with duckdb.connect(home.warehouse) as connection:
        for table in OWN_TABLES:
            connection.execute(f"create table {table} as select 7 as x")
    counts = set()
    reader = duckdb.connect(home.warehouse, read_only=True)
    with reader, home.start("retrain") as one, home.start("retrain") as other:
        while one.poll() is None or other.poll() is None:
            counts.add(reader.sql("select count(*) from analytics.matches").fetchall()[0][0])
            time.sleep(0.2)
        messages = [process.communicate()[1] for process in (one, other)]
    assert [one.returncode, other.returncode] == [0, 0], messages
    return Retrains(messages, counts)


def _with_newcomer(tour):
    matches = tour.matches.copy()
    columns = ["loser_id", "loser_name", "loser_given_name", "loser_surname"]
    matches.loc[fixtures().index[3], columns] = [999_999, NEWCOMER, *NEWCOMER.split()]
    return replace(tour, matches=matches)


def _corrected(tour):
    """The first final of 2023 had the wrong winner."""
    matches = tour.matches.copy()
    final = matches.query("season == 2023 and round == 'F' and status == 'completed' and level == 'tour'").index[0]
    for column in [name for name in matches if name.startswith("winner_") and not ("games_" in name or "sets" in name)]:
        pair = [column, column.replace("winner_", "loser_")]
        matches.loc[final, pair] = matches.loc[final, pair[::-1]].to_numpy()
    return replace(tour, matches=matches)
