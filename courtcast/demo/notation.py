"""Scores and dates as the sources write them."""

import pandas as pd


def compact_date(dates: pd.Series) -> pd.Series:
    """20240131 for 31 January 2024."""
    return dates.dt.year * 10_000 + dates.dt.month * 100 + dates.dt.day


def set_scores(matches: pd.DataFrame) -> pd.Series:
    """`6-4 6-7(5) 2-1`, from the winner's side and with no marker for an unfinished match."""
    scores = pd.Series("", index=matches.index)
    for number in range(1, 6):
        winner, loser = matches[f"winner_games_{number}"], matches[f"loser_games_{number}"]
        tiebreak = matches[[f"winner_tiebreak_{number}", f"loser_tiebreak_{number}"]].min(axis=1)
        text = " " + winner.astype(str) + "-" + loser.astype(str)
        text += ("(" + tiebreak.astype(str) + ")").where(winner + loser == 13, "")
        scores += text.where(winner + loser > 0, "")
    return scores.str.strip()
