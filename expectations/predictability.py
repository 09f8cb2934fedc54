"""How well results can honestly be predicted. Anything better has seen them."""

import numpy as np
from duckdb import DuckDBPyConnection
from scipy.stats import rankdata

# Closing odds reach an AUC of about 0.76 on the main tour, and 0.85 at its lowest levels.
PROFESSIONAL_CEILING = 0.88
AMATEUR_CEILING = 0.95
# How far a good rating may outdo the players' plain win rates.
EDGE_OVER_WIN_RATES = 0.10
_SAMPLE_SIZE = 20_000


def auc(scores: np.ndarray, won: np.ndarray) -> float:
    """The chance that a win has a higher score than a loss, ties counting half. Needs one of each.

    The gate asks thousands of times, and `roc_auc_score` takes 3 to 17 times as long.
    """
    wins, losses = won.sum(), (~won).sum()
    return float((rankdata(scores)[won].sum() - wins * (wins + 1) / 2) / (wins * losses))


def auc_ceilings(connection: DuckDBPyConnection) -> dict[str, float]:
    """The highest believable AUC on each tour.

    A lopsided club league is far more predictable than a professional tour. The yardstick for that is
    the AUC of the players' win rates in their other matches, which no feature can contaminate.
    """
    sample = connection.execute(f"""
        with results as not materialized (
            select match_id, tour, player1_id, player2_id, player1_won::int as won
            from analytics.matches
            where status = 'completed' and player1_won is not null
        ),
        records as (
            select player_id, sum(won) as wins, count(*) as played
            from (select player1_id as player_id, won from results
                  union all select player2_id, 1 - won from results)
            group by all
        ),
        sizes as (select tour, count(*) as size from results group by all)
        select
            tour,
            won = 1 as player1_won,
            (one.wins - won + 1) / (one.played + 1) - (two.wins + won) / (two.played + 1) as edge
        from (select * from results inner join sizes using (tour)
              where hash(match_id, 'sample') % size::ubigint < {_SAMPLE_SIZE})
        inner join records as one on player1_id = one.player_id
        inner join records as two on player2_id = two.player_id
    """).df()
    ceilings = {}
    for tour, rows in sample.groupby("tour"):
        won = rows["player1_won"].to_numpy()
        yardstick = auc(rows["edge"].to_numpy(), won) if 0 < won.sum() < len(won) else 0.5
        usual = PROFESSIONAL_CEILING if tour in ("atp", "wta") else AMATEUR_CEILING
        ceilings[str(tour)] = min(max(usual, yardstick + EDGE_OVER_WIN_RATES), 1.0)
    return ceilings
