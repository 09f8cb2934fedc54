"""Write real men's matches as Valuebetennis would, and count what they add to TennisMyLife's, which has them all.

python -m benchmarks.relinking courtcast.duckdb TML_FOLDER...

The warehouse holds Sackmann's, TennisMyLife's and tennis-data's files. Names and scores are Sackmann's; days are
tennis-data's, or else estimated from Sackmann's dates.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

import courtcast
from courtcast.demo.valuebetennis import write_seasons

FIRST_SEASON, LAST_SEASON = 2022, 2024

_SHARED_MATCHES = f"""
    select
        tour, season, match_date, level, surface, round, status, minutes, event_id as event_number,
        tournament || ' Open' as tournament, regexp_replace(tournament, ' (CH|Masters)$', '') as town,
        coalesce(trim(regexp_replace(score, '[^\\d ()-]|-?\\pL.*', '', 'g')), '') as score,
        winners.player_number as winner_id, winners.player_name as winner_name,
        losers.player_number as loser_id, losers.player_name as loser_name
    from core.matches
    inner join (select player_id, player_number, player_name from core.players) as winners
        on if(player1_won, player1_id, player2_id) = winners.player_id
    inner join (select player_id, player_number, player_name from core.players) as losers
        on if(player1_won, player2_id, player1_id) = losers.player_id
    where season between {FIRST_SEASON} and {LAST_SEASON} and match_id in (
        select match_id from analytics.match_sources group by all having list_has_all(list(source), ['sackmann', 'tml'])
    )
    order by match_id
"""
# The junior matches that the writer invents are new, and rightly so.
_ADDED = f"""
    with matches as (
        select *, match_id not in (select match_id from analytics.match_sources where source = 'tml') as is_added
        from analytics.matches
        where season between {FIRST_SEASON} and {LAST_SEASON} and tournament not like '%juniors%'
    )
    select
        count(*) filter (not is_added) as tml_matches,
        count(*) filter (is_added) as added_matches,
        round(100 * added_matches / tml_matches, 3) as percent,
        (
            select count(*) from analytics.rejected_rows where source = 'valuebetennis' and reason like 'set aside%'
        ) as set_aside,
        (
            select count(distinct player_id) from (select unnest([player1_id, player2_id]) as player_id from matches)
            where player_id not in (select player_id from analytics.player_sources where source = 'tml')
        ) as added_players
    from matches
"""


def write_as_valuebetennis(warehouse: Path, folder: Path) -> None:
    prices = [f"{side}_odds_pinnacle{quote}" for side in ("winner", "loser") for quote in ("", "_opening")]
    write_seasons(courtcast.sql(_SHARED_MATCHES, warehouse).assign(**dict.fromkeys(prices, "")), folder)
    # Real matches keep company with real ones.
    for path in folder.iterdir():
        pd.read_csv(path, sep=";", dtype=str).drop(columns="simulated").to_csv(path, sep=";", index=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouse", type=Path)
    parser.add_argument("tml_folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        files, joined = Path(scratch, "files"), Path(scratch, "joined.duckdb")
        write_as_valuebetennis(arguments.warehouse, files)
        for command in (["ingest", "--no-link", *arguments.tml_folders, files], ["build"]):
            program = Path(sys.executable).with_name("courtcast")
            subprocess.run([program, *command, "--warehouse", joined], check=True, stdout=subprocess.DEVNULL)
        print(courtcast.sql(_ADDED, joined).to_string(index=False))


if __name__ == "__main__":
    main()
