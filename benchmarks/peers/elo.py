"""Every rating of every man after every match, against skelo.

skelo's K cannot depend on matches played, and it has no simultaneous matches. So both sides use a constant K, and
take the matches one by one. Our kernel still keeps its weighted and surface ratings, which skelo has not.
"""

from pathlib import Path

import numpy as np
from duckdb import DuckDBPyConnection

from benchmarks.peers.comparison import Comparison, Peer, largest_difference
from benchmarks.peers.timing import timed
from courtcast.modeling.ratings.elo import EloSettings, elo_history

K = 32


def compare(connection: DuckDBPyConnection, peer: Peer, folder: Path) -> Comparison:
    matches = connection.sql("""
        select winner_number, loser_number, surface_number, winner_game_share
        from history.rating_inputs where tour = 'atp' order by known_order, match_id
    """).df()
    matches["known_order"] = np.arange(1, len(matches) + 1)
    np.savez(folder / "given.npz", k=K, matches=matches[["winner_number", "loser_number", "known_order"]])
    history, ours = timed(lambda: elo_history(matches, EloSettings(k_scale=K, k_shape=0)))
    theirs = peer.run(folder)
    difference = largest_difference(history["elo"].to_numpy(), np.load(folder / "ratings.npy"))
    return Comparison(f"Elo over {len(matches):,} matches", ours, theirs, difference)
