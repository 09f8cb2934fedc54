"""What the timed commands are given."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pandas as pd

from courtcast.demo.write import DemoSettings, write_demo
from courtcast.warehouse.database import reading, scalar

# As many matches as have been played since 1968.
REAL_SIZE = DemoSettings(size=60)
FIXTURE_COUNT, DRAW_SIZE = 10_000, 128


def write_simulated_tour(folder: Path, times: int) -> None:
    """1.5 million simulated matches, and `times - 1` copies of the Challengers, each with players of its own.

    The weekly ranking lists are left out: they have twenty times the rows of the real ones.
    """
    original = folder.parent.with_name("simulated-original")
    if not original.exists():
        write_demo(original, REAL_SIZE)
    shutil.copytree(original, folder, ignore=shutil.ignore_patterns("*_rankings_*"))
    for file in sorted((original / "sackmann").glob("*_qual_*")):
        for copy in range(1, times):
            ending = chr(ord("a") + copy) + "x"
            duckdb.sql(
                f"""
                select * replace (
                    tourney_id || '-{copy}' as tourney_id, tourney_name || '{ending}' as tourney_name,
                    '{copy}' || winner_id as winner_id, winner_name || '{ending}' as winner_name,
                    '{copy}' || loser_id as loser_id, loser_name || '{ending}' as loser_name
                )
                from read_csv(?, all_varchar = true) where tourney_level = 'C'
                """,
                params=[str(file)],
            ).write_csv(str(folder / "sackmann" / f"{file.stem}_{copy}.csv"))


@contextmanager
def without_the_last_week(files: Path, season: int) -> Iterator[int]:
    """Withhold the last week's events from each CSV file of the season. Yields how many rows that is."""
    originals, withheld = {}, 0
    for file in files.rglob(f"*{season}*.csv*"):
        rows = pd.read_csv(file, dtype=str, keep_default_na=False)
        if "tourney_date" in rows:
            days = pd.to_datetime(rows["tourney_date"], errors="coerce")
            is_new = days > days.max() - pd.Timedelta(days=7)
            originals[file] = file.read_bytes()
            rows[~is_new].to_csv(file, index=False)
            withheld += int(is_new.sum())
    yield withheld
    for file, content in originals.items():
        file.write_bytes(content)


def write_questions(warehouse: Path, folder: Path) -> tuple[list[str], int]:
    """Write `fixtures.csv`, `week.csv` and `draw.txt`, and return the leading men and the last season."""
    with reading(warehouse) as connection:
        connection.execute("""
            create temporary table named as
            select player_id from core.players
            except
            select unnest(list(player_id)) from serving.player_names
            group by full_key having count(distinct player_id) > 1
        """)
        fixtures = connection.sql(f"""
            select
                (select max(match_date) + 1 from core.matches) as date, tour, tournament, surface, round, best_of,
                player1_name as player1, player2_name as player2
            from core.matches
            where player1_id in (select player_id from named) and player2_id in (select player_id from named)
            order by played_order desc, match_id limit {FIXTURE_COUNT}
        """).df()
        leaders = connection.sql(f"""
            select player_name from analytics.ratings semi join named using (player_id)
            where tour = 'atp' and year(valid_to) = 9999
            order by year(valid_from - 200) desc, skill desc limit {DRAW_SIZE}
        """).df()["player_name"]
        season = scalar(connection, "select max(season) from core.matches")
    fixtures.to_csv(folder / "fixtures.csv", index=False)
    fixtures.head(200).to_csv(folder / "week.csv", index=False)
    (folder / "draw.txt").write_text("\n".join(leaders.sample(frac=1, random_state=0)), encoding="utf-8")
    return leaders.tolist(), season
