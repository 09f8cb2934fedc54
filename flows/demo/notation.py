"""Scores and dates as the sources write them."""

import numpy as np
import pandas as pd


def compact_date(dates: pd.Series) -> pd.Series:
    """20240131 for 31 January 2024."""
    return dates.dt.year * 10_000 + dates.dt.month * 100 + dates.dt.day


def set_scores(matches: pd.DataFrame, winner_first: np.ndarray | bool = True) -> pd.Series:
    """`6-4 6-7(5) 2-1`, with no marker for an unfinished match."""
    scores = pd.Series("", index=matches.index)
    for number in range(1, 6):
        winner, loser = matches[f"winner_games_{number}"], matches[f"loser_games_{number}"]
        first = winner.where(np.broadcast_to(winner_first, len(matches)), loser)
        games = winner + loser
        tiebreak = matches[[f"winner_tiebreak_{number}", f"loser_tiebreak_{number}"]].min(axis=1)
        text = " " + first.astype(str) + "-" + (games - first).astype(str)
        text += ("(" + tiebreak.astype(str) + ")").where(games == 13, "")
        scores += text.where(games > 0, "")
    return scores.str.strip()
