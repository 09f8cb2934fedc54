"""A card's forecasts as a table, with the edge and the stake at each price."""

import logging
import math
from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from courtcast.modeling.betting.staking import kelly_shares
from courtcast.modeling.points.scorelines import chances_at_lines, scorelines
from courtcast.serving.cards.flags import NO_STAKE, flags_of
from courtcast.serving.cards.reading import FIXTURES, PRICE_COLUMNS
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.snapshots import Dataset
from courtcast.warehouse.sources.headers import column_names

log = logging.getLogger("courtcast")

# What follows `edge` and `stake` in a column's name, and the column of that bet's odds.
BETS = {
    **{"1": "odds1", "2": "odds2", "_over": "over_odds", "_under": "under_odds"},
    **{"_handicap1": "handicap_odds1", "_handicap2": "handicap_odds2"},
}
_AS_READ = ("date", "tour", "surface", "best_of", "player1", "player2")


@dataclass(frozen=True)
class Staking:
    """With no bankroll there are no stakes. `bankroll_share` is the most that one bet gets."""

    bankroll: float | None = None
    kelly_fraction: float = 0.25
    bankroll_share: float = 0.02

    def __post_init__(self) -> None:
        if self.bankroll is not None and not (math.isfinite(self.bankroll) and self.bankroll > 0):
            raise CourtcastError("The bankroll must be above zero.")
        if not (0 < self.bankroll_share <= 1 and 0 < self.kelly_fraction <= 1):
            raise CourtcastError("The share of the bankroll and the Kelly fraction must be above 0 and at most 1.")


def priced(connection: DuckDBPyConnection, rows: Dataset, staking: Staking) -> pd.DataFrame:
    """One row for each forecast, by its line."""
    matches = rows.matches
    chance = matches["p_player1"].to_numpy(float)
    totals = chances_at_lines(matches, rows.features, matches["total"].to_numpy(), of_margin=False)
    margins = chances_at_lines(matches, rows.features, -matches["handicap"].to_numpy(), of_margin=True)
    wins = np.column_stack([chance, 1 - chance, totals, margins])
    losses = wins[:, [1, 0, 3, 2, 5, 4]]
    odds = matches[list(BETS.values())].to_numpy(float)
    edges = wins * (odds - 1) - losses
    flags = flags_of(connection, rows)
    flag_names = list(flags.columns)
    is_staked = _is_best_offer(matches, edges) & ~flags[list(NO_STAKE)].any(axis="columns").to_numpy()[:, None]
    stakes = _stakes(odds, wins / (wins + losses), is_staked, staking)

    if staking.bankroll and (matches["model"] == "market").any():
        log.info("`market` only repeats the odds, so it finds no edge on a winner. Name another with --model.")

    first, second = (matches[f"player{side}_name_key"].notna() for side in (1, 2))
    scores = scorelines(matches, rows.features)
    columns = {
        "date": matches["match_date"].dt.date,
        **matches[["tour", "surface", "best_of"]],
        **{f"player{side}": matches[f"player{side}_name"] for side in (1, 2)},
        **{"p_player1": chance, "p_player2": 1 - chance, "fair_odds1": 1 / chance, "fair_odds2": 1 / (1 - chance)},
        **matches[["model", "trained_through"]],
        "newcomer": np.select([first & second, first, second], ["both", "player1", "player2"], ""),
        **scores[["expected_games", "set_scores"]],
        **{f"matched_{name}": matches[name] for name in ("tournament", "level")},
        "matched_round": matches["round"].where(matches["has_round"]),
        **matches[["player1_id", "player2_id", "starts_at"]],
        "flags": [" ".join(compress(flag_names, row)) for row in flags.to_numpy().tolist()],
        **{"decimal_odds1": odds[:, 0], "decimal_odds2": odds[:, 1]},
        **{"p_over": totals[:, 0], "p_under": totals[:, 1], "p_total_push": _rest(totals)},
        **{"p_handicap1": margins[:, 0], "p_handicap2": margins[:, 1], "p_handicap_push": _rest(margins)},
        **{f"edge{bet}": column for bet, column in zip(BETS, edges.T, strict=True)},
        **{f"stake{bet}": column for bet, column in zip(BETS, stakes.T, strict=True)},
        **scores.filter(like="p_sets_"),
    }
    return pd.DataFrame(columns, index=matches.index).set_axis(pd.Index(matches["line"]))


def with_own_columns(table: pd.DataFrame, written: pd.DataFrame) -> pd.DataFrame:
    """Ours keep their names, so a column of the user's that has one of them gets `your_` before it."""
    own = {}
    meanings = column_names(list(map(str, written.columns)), FIXTURES)
    for (header, column), meaning in zip(written.loc[table.index].items(), meanings, strict=True):
        if (name := str(header).lower()) in _AS_READ:
            continue
        is_plain_number = (
            meaning in PRICE_COLUMNS and column.dropna().astype("str").str.fullmatch(r"-?\d*\.\d+|\d").all()
        )
        own[f"your_{header}" if name in table else header] = column.astype(float) if is_plain_number else column
    return pd.concat([table, pd.DataFrame(own, index=table.index)], axis="columns")


def _stakes(odds: NDArray, chances: NDArray, is_staked: NDArray, staking: Staking) -> NDArray:
    shares = kelly_shares(odds, chances, staking.kelly_fraction, staking.bankroll_share) * is_staked
    # A card cannot stake more than there is.
    amounts = shares / max(np.nansum(shares), 1) * (staking.bankroll or np.nan)
    return np.floor(amounts * 100 + 1e-6) / 100


def _is_best_offer(matches: pd.DataFrame, edges: NDArray) -> NDArray:
    """A card that lists a match for several bookmakers stakes each bet once, where its edge is greatest."""
    is_best = np.ones(edges.shape, bool)
    is_shopped = (matches.groupby("fixture_id")["bookmaker"].transform("nunique") > 1).to_numpy()
    if is_shopped.any():
        shopped = matches[is_shopped]
        sides = shopped[["player1_id", "player2_id"]].to_numpy(str)
        backed = np.column_stack([sides, np.tile(["over", "under"], (len(sides), 1)), sides + " games"])
        offers = pd.Series(edges[is_shopped].ravel()).groupby(
            [np.repeat(shopped["fixture_id"].to_numpy(), 6), backed.ravel()]
        )
        is_best[is_shopped] = (offers.rank(method="first", ascending=False) == 1).to_numpy().reshape(-1, 6)
    return is_best


def _rest(chances: NDArray) -> NDArray:
    return np.round(np.maximum(1 - chances.sum(axis=1), 0), 9)
