"""The paths of a user who brings a table, a feature and forecasts. The table is the players' own ranking points."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.measuring import Cost, measure
from courtcast.warehouse.database import reading

_SETTINGS = '[tables.points]\npath = "points.csv"\nkey = "player"\nknown_at = "listed"\n'
_FEATURE = "select match_id, side, {} as listed_points from {{{{ ref('match_sides') }}}} as sides {}"
_JOIN = "{{ state_before('lists', ref('points')) }}"
_LISTS = """
    select player_name as player, tour, ranking_date as listed, points
    from core.rankings inner join core.players using (player_id)
    where rank <= 500 and ranking_date > (select max(ranking_date) - 3650 from core.rankings)
    order by listed
"""
_MATCHES = "courtcast.sql('select match_id from analytics.matches order by match_date desc limit 100000')"
_CALLS = {
    "features of up to 100,000 ids": f"courtcast.features({_MATCHES})",
    "folds, with every feature": "courtcast.folds()",
    "write_predictions of every fold": """
import pandas as pd
tests = pd.concat(fold.test for fold in courtcast.folds(features="elo_diff"))
courtcast.write_predictions(tests.assign(p_player1=1 / (1 + 10 ** (-tests.elo_diff / 500))), model="timed")
""",
}


def own_project(home: Path) -> Iterator[tuple[str, Cost]]:
    """In a copy of the warehouse, which the other paths need as it is."""
    shutil.rmtree(project := home / "own", ignore_errors=True)
    (project / "features").mkdir(parents=True)
    with reading(Path(shutil.copy(home / "courtcast.duckdb", project))) as connection:
        lists = connection.sql(_LISTS).df()
    for name, call in _CALLS.items():
        yield name, measure([sys.executable, "-c", f"import courtcast\n{call}"], project)
    (project / "courtcast.toml").write_text(_SETTINGS)
    (project / "features/listed.sql").write_text(_FEATURE.format("lists.points", _JOIN))
    lists[:-100].to_csv(project / "points.csv", index=False)
    yield f"build with a new table of {len(lists):,} rows", measure(["courtcast", "build"], project)
    lists.to_csv(project / "points.csv", index=False)
    yield "build with 100 more rows", measure(["courtcast", "build"], project)
    (project / "features/listed.sql").write_text(_FEATURE.format("sqrt(lists.points)", _JOIN))
    yield "compare, with the edit's build", measure(["courtcast", "compare", "listed_points"], project)
    shutil.rmtree(project)
