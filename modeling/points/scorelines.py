"""The set scores and length that go with a forecast of the winner."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.points.exact import Matchup
from courtcast.modeling.points.final_sets import final_sets
from courtcast.modeling.points.match_day import DAY_WEIGHTS, MatchDays, form_sd
from courtcast.modeling.points.rules import FinalSet, Pair, Rules
from courtcast.modeling.points.serve_level import serve_level

_BATCH = 1000


def scorelines(matches: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    """`expected_games`, `set_scores` as text with the likeliest first, and each as a column such as `p_sets_2_1`."""
    games, texts = np.empty(len(matches)), np.empty(len(matches), object)
    by_score: dict[Pair, NDArray] = defaultdict(lambda: np.full(len(matches), np.nan))
    for rows, rules, days in forecast_days(matches, features):
        matchup = Matchup(*days.point_chances(), rules)
        games[rows] = matchup.expected_games() @ DAY_WEIGHTS
        scores = {sets: chance @ DAY_WEIGHTS for sets, chance in matchup.set_scores().items()}
        names = [f"{first}-{second}" for first, second in scores]
        chances = np.column_stack(list(scores.values()))
        texts[rows] = [
            ", ".join(f"{names[index]} {row[index]:.0%}" for index in order)
            for row, order in zip(chances.tolist(), np.argsort(-chances).tolist(), strict=True)
        ]
        for sets, chance in scores.items():
            by_score[sets][rows] = chance
    in_order = sorted(by_score, key=lambda sets: (max(sets), sets[1] - sets[0]))
    columns = {f"p_sets_{first}_{second}": by_score[first, second] for first, second in in_order}
    return pd.DataFrame({"expected_games": games, "set_scores": texts, **columns}, index=matches.index)


def chances_at_lines(matches: pd.DataFrame, features: pd.DataFrame, lines: NDArray, of_margin: bool) -> NDArray:
    """Shape (matches, 2): the chances that the games, or player 1's lead in games, end above a line and below it.

    The rest is a push. A quarter line is half a bet on each line beside it. A match with no line gets NaN.
    """
    chances = np.full((len(matches), 2), np.nan)
    with_line = np.flatnonzero(~np.isnan(lines))
    for batch, rules, days in forecast_days(matches.iloc[with_line], features.iloc[with_line]):
        matchup, rows = Matchup(*days.point_chances(), rules), with_line[batch]
        counts = matchup.game_margins() if of_margin else matchup.total_games()
        each = np.column_stack([chance @ DAY_WEIGHTS for chance in counts.values()])
        beyond = 2 * (np.array(list(counts)) - lines[rows, None])
        chances[rows] = np.column_stack([(each * np.clip(sign * beyond, 0, 1)).sum(axis=1) for sign in (1, -1)])
    return chances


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
