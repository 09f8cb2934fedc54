"""The ledger of the bets that the user placed."""

import math

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.betting.performance import FEWEST_DAYS, performance_of
from courtcast.serving.tables import Table, from_frame
from courtcast.warehouse.database import has_table
from courtcast.warehouse.errors import CourtcastError


def placed_bets(connection: DuckDBPyConnection) -> pd.DataFrame:
    if not has_table(connection, "analytics", "placed_bets"):
        raise CourtcastError("This warehouse has no ledger yet. Run `courtcast build`.")
    bets = connection.sql("from analytics.placed_bets order by bet_date, file, line").df()
    if bets.empty:
        raise CourtcastError("No bets are loaded. `courtcast ingest` a sheet with date, pick, odds and stake.")
    return bets.assign(bet_date=bets["bet_date"].dt.date, match_date=bets["match_date"].dt.date)


def ledger_table(bets: pd.DataFrame, is_whole: bool) -> Table:
    short = ["bet_date", "player_name", "opponent_name", "market", "games_line", "odds", "stake", "outcome", "profit"]
    return from_frame(bets if is_whole else bets[[*short, "closing_line_value"]].dropna(axis="columns", how="all"))


def ledger_note(bets: pd.DataFrame) -> str:
    outcomes = bets["outcome"].value_counts()
    note = f"Bets: {', '.join(f'{count} {outcome}' for outcome, count in outcomes.items())}."
    decided = bets[bets["outcome"].isin(["won", "lost"])]
    if decided.empty:
        return note
    result = performance_of(decided.assign(match_date=decided["bet_date"]), len(bets), len(bets))
    is_short = decided["bet_date"].nunique() < FEWEST_DAYS
    note += (
        f"\nProfit {result.profit:+.2f} on {result.staked:.2f} staked: {result.raw_return:+.1%} "
        f"({'too few days to narrow it from' if is_short else '95% interval'} "
        f"{result.return_low:+.1%} to {result.return_high:+.1%})."
    )
    if not math.isnan(result.closing_line_value):
        has_interval = not math.isnan(result.closing_line_low)
        interval = f" ({result.closing_line_low:+.1%} to {result.closing_line_high:+.1%})" if has_interval else ""
        note += f"\nClosing-line value {result.closing_line_value:+.1%}{interval}."
    return note
