"""Serve sampled past matches as if they were fixtures, and compare with the features that training saw.

python benchmarks/serving_parity.py courtcast.duckdb --matches 1000
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import courtcast
from courtcast.serving.cards.reading import fixtures_from
from courtcast.serving.fixtures import serve
from courtcast.warehouse.database import reading


def past_fixtures(warehouse: Path, count: int, where: str = "true") -> pd.DataFrame:
    """What a fixtures file could have said of each match. Players go by id, since some share a name."""
    query = f"""
        select
            match_id, match_date as date, tour, tournament, surface, round, best_of,
            player1_id as player, player2_id as opponent, player1_entry as entry1, player2_entry as entry2,
            player1_odds as odds1, player2_odds as odds2,
            player1_best_odds as best_odds1, player2_best_odds as best_odds2,
            player1_pinnacle_odds as pinnacle_odds1, player2_pinnacle_odds as pinnacle_odds2
        from core.matches left join core.market_prices using (match_id)
        where {where} order by md5(match_id) limit {count}
    """
    return courtcast.sql(query, warehouse).set_index("match_id").fillna({"surface": "unknown"})


def differences(warehouse: Path, fixtures: pd.DataFrame) -> pd.DataFrame:
    """One row per match and feature whose served value is not exactly the trained one."""
    # Not `courtcast.features`, which would know these matches, and look their features up.
    with reading(warehouse) as connection:
        served = serve(connection, fixtures_from(fixtures)).features.set_axis(fixtures.index)
    ids = ", ".join(f"'{match_id}'" for match_id in fixtures.index)
    trained = courtcast.sql(f"from features.match_features where match_id in ({ids})", warehouse)
    trained = trained.set_index("match_id").loc[served.index].astype(np.float32)
    both = pd.DataFrame({"served": served.stack(), "trained": trained.stack()}).rename_axis(["match_id", "feature"])
    return both[(both["served"] != both["trained"]) & both.notna().any(axis="columns")].reset_index()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouse", type=Path)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--where", default="true", help="A condition on core.matches.")
    arguments = parser.parse_args()
    fixtures = past_fixtures(arguments.warehouse, arguments.matches, arguments.where)
    found = differences(arguments.warehouse, fixtures)
    print(f"{found['match_id'].nunique()} of {len(fixtures)} matches differ.")
    if len(found):
        raise SystemExit(found.join(fixtures[["date", "tournament", "round"]], on="match_id").to_string())


if __name__ == "__main__":
    main()
