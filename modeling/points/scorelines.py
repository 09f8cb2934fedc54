"""The set scores and length that go with a forecast of the winner."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.points.exact import Matchup
from courtcast.modeling.points.final_sets import final_sets
from courtcast.modeling.points.match_day import DAY_WEIGHTS, MatchDays, form_sd
from courtcast.modeling.points.rules import FinalSet, Rules
from courtcast.modeling.points.serve_level import serve_level

_BATCH = 1000


def scorelines(matches: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    """`expected_games`, and `set_scores` as text with the likeliest first, under the index of `matches`."""
    games, texts = np.empty(len(matches)), np.empty(len(matches), object)
    for rows, rules, days in forecast_days(matches, features):
        matchup = Matchup(*days.point_chances(), rules)
        games[rows] = matchup.expected_games() @ DAY_WEIGHTS
        scores = matchup.set_scores()
        names = [f"{first}-{second}" for first, second in scores]
        chances = np.column_stack([chance @ DAY_WEIGHTS for chance in scores.values()])
        texts[rows] = [
            ", ".join(f"{names[index]} {row[index]:.0%}" for index in order)
            for row, order in zip(chances.tolist(), np.argsort(-chances).tolist(), strict=True)
        ]
    return pd.DataFrame({"expected_games": games, "set_scores": texts}, index=matches.index)


def forecast_days(matches: pd.DataFrame, features: pd.DataFrame) -> Iterator[tuple[NDArray, Rules, MatchDays]]:
    return match_days(matches, serve_level(features), form_sd(features["is_wta"], features["best_of"]))


def match_days(matches: pd.DataFrame, level: NDArray, spread: NDArray) -> Iterator[tuple[NDArray, Rules, MatchDays]]:
    """Batches of row numbers that share their rules, with the point chances that give `p_player1`."""
    probability = matches["p_player1"].to_numpy(np.float64)
    for rules, of_format in formats(matches).items():
        for rows in np.split(of_format, range(_BATCH, len(of_format), _BATCH)):
            yield rows, rules, MatchDays.giving(probability[rows], level[rows], spread[rows], rules)


def formats(matches: pd.DataFrame) -> dict[Rules, NDArray]:
    """The row numbers that are played under each set of rules."""
    is_long, final = (matches["best_of"] == 5).to_numpy(bool), final_sets(matches)
    return {
        Rules(best_of, final_set): rows
        for best_of in (3, 5)
        for final_set in FinalSet
        if len(rows := np.flatnonzero((is_long == (best_of == 5)) & (final == final_set)))
    }
