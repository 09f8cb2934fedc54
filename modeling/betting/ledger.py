"""Running a strategy over past matches: every bet, staked and settled."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.betting.selection import select
from courtcast.modeling.betting.staking import stakes
from courtcast.modeling.betting.strategy import Strategy


@dataclass(frozen=True)
class Ledger:
    strategy: Strategy
    # The matches with a price and every forecast that the strategy needs.
    matches_offered: int
    # One row per bet, in the order of days, indexed like the matches.
    bets: pd.DataFrame

    @property
    def settled(self) -> pd.DataFrame:
        return self.bets[self.bets["outcome"] != "void"]


def place_bets(matches: pd.DataFrame, forecasts: pd.DataFrame, strategy: Strategy) -> Ledger:
    """`forecasts` has player 1's chance in one column per model, and is indexed like `matches`.

    `matches` has `season`, `match_date`, `player1_won`, `player1_odds` and `player2_odds`, and may have:
    `status` (else all were completed), `has_finished_set` (for the rule `first-set`), `player1_rank` and
    `player2_rank` (for favourites by rank), `consensus_player1` (the market's fair probability when the odds were
    quoted) and `closing_player1` (the same at the close, for closing-line value).
    """
    bets, matches_offered = select(matches, forecasts, strategy)
    played = matches.loc[bets.index]
    is_first = bets["player"].to_numpy() == 1
    has_won = played["player1_won"].fillna(False).to_numpy(bool) == is_first
    is_void = _is_void(played, strategy.retirements)

    def for_backed(column: str) -> NDArray:
        first = played[column].to_numpy(np.float64, na_value=np.nan) if column in played else np.nan
        return np.where(is_first, first, 1 - first)

    bets = bets.assign(
        season=played["season"],
        match_date=played["match_date"],
        period=played["season"] if strategy.resets_each_season else 0,
        outcome=np.where(is_void, "void", np.where(has_won, "won", "lost")),
        unit_profit=np.where(is_void, 0, bets["odds"] * has_won - 1),
        market_probability=for_backed("consensus_player1"),
        closing_line_value=bets["odds"] * for_backed("closing_player1") - 1 if strategy.quote != "closing" else np.nan,
    ).sort_values(["period", "match_date"], kind="stable")
    stake, bankroll = stakes(bets, strategy)
    bets = bets.assign(stake=stake, bankroll=bankroll, profit=stake * bets["unit_profit"])
    # A bankroll that is gone places no more bets.
    return Ledger(strategy, matches_offered, bets[stake > 0].drop(columns=["period", "unit_profit"]))


def _is_void(played: pd.DataFrame, retirements: str) -> NDArray:
    """Walkovers always are. A default is settled like a retirement."""
    is_void = played["player1_won"].isna()
    if "status" in played:
        is_void |= played["status"] == "walkover"
        is_cut_short = played["status"].isin(["retired", "defaulted"])
        if retirements == "void":
            is_void |= is_cut_short
        elif retirements == "first-set":
            is_void |= is_cut_short & ~played["has_finished_set"].astype(bool)
    return is_void.to_numpy(bool)
