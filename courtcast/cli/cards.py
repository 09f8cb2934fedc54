"""Forecasts for the terminal: a short card for one match, and a narrow table for many."""

import textwrap
from typing import Any

import pandas as pd

from courtcast.cli.printing import aligned, printable
from courtcast.serving.cards.flags import NO_STAKE
from courtcast.serving.cards.pricing import BETS
from courtcast.serving.tables import Table

_WIDTH = 80


def for_the_terminal(table: pd.DataFrame, matches: pd.DataFrame, own_columns: list[str]) -> str:
    """`table` is the priced card, and `matches` the fixtures behind it."""
    offers = matches[["bookmaker", "total", "handicap", *BETS.values()]]
    rows = list(zip(_records(table), _records(offers), strict=True))
    return _as_card(*rows[0], own_columns) if len(rows) == 1 else _as_list(rows, own_columns)


def _records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    names = list(frame.columns)
    return [dict(zip(names, row, strict=True)) for row in frame.to_numpy(object).tolist()]


def _as_card(row: Any, match: Any, own_columns: list[str]) -> str:
    event = row["matched_tournament"] if pd.notna(row["matched_tournament"]) else None
    setting = [event, row["surface"], f"best of {row['best_of']}", str(row["date"])]
    bets = [
        {"": name, "chance": f"{chance:.1%}", "fair odds": f"{fair:.2f}", **_offer(row, match, bet)}
        for bet, name, chance, fair in _bets(row, match)
    ]
    notes = [
        f"Sets:  {row['set_scores']}",
        f"Games: {row['expected_games']:.1f} expected",
        f"Model: {row['model']}, trained through {row['trained_through']}",
        *(f"Flag:  {flag}, since {NO_STAKE[flag]}" for flag in row["flags"].split() if flag in NO_STAKE),
        *(f"{name}: {row[name]}" for name in own_columns if pd.notna(row[name])),
    ]
    heading = [f"{row['player1']} v {row['player2']}", ", ".join(filter(None, setting))]
    paragraphs = ["\n".join(textwrap.fill(printable(line), _WIDTH) for line in lines) for lines in (heading, notes)]
    return "\n\n".join([paragraphs[0], _table(bets), paragraphs[1]])


def _as_list(rows: list[tuple[Any, Any]], own_columns: list[str]) -> str:
    """A line for each match, and under them a line for each bet that has an edge."""
    forecasts = [
        {
            **{name: row[name] for name in ("date", "player1", "player2")},
            "p_player1": f"{row['p_player1']:.1%}",
            **{name: _number(row[name], ".2f") for name in ("fair_odds1", "fair_odds2")},
            **{name: _number(row[name], ".1%") for name in ("p_over", "p_handicap1")},
            **{name: row[name] if pd.notna(row[name]) else "" for name in ("model", "flags", *own_columns)},
        }
        for row, _ in rows
    ]
    bets = [
        {"bet": name, "match": f"{row['player1']} v {row['player2']}", "chance": f"{chance:.1%}"}
        | _offer(row, match, bet)
        | {"bookmaker": match["bookmaker"] if pd.notna(match["bookmaker"]) else ""}
        for row, match in rows
        for bet, name, chance, _ in _bets(row, match)
        if row[f"edge{bet}"] > 0
    ]
    return "\n\n".join(map(_table, filter(None, [forecasts, bets])))


def _bets(row: Any, match: Any) -> list[tuple[str, str, float, float]]:
    """Each bet's key in `BETS`, its name, its chance, and the odds at which it would break even."""
    markets = [(("1", row["player1"], "p_player1"), ("2", row["player2"], "p_player2"))]
    if pd.notna(total := match["total"]):
        markets.append((("_over", f"Over {total:g}", "p_over"), ("_under", f"Under {total:g}", "p_under")))
    if pd.notna(start := match["handicap"]):
        first, second = f"{row['player1']} {start + 0:+g}", f"{row['player2']} {0 - start:+g}"
        markets.append((("_handicap1", first, "p_handicap1"), ("_handicap2", second, "p_handicap2")))
    return [
        (bet, name, row[chance], 1 + row[other[2]] / row[chance] if row[chance] else float("inf"))
        for market in markets
        for (bet, name, chance), other in zip(market, market[::-1], strict=True)
    ]


def _offer(row: Any, match: Any, bet: str) -> dict[str, str]:
    return {
        "odds": _number(match[BETS[bet]], ".2f"),
        "edge": _number(row[f"edge{bet}"], "+.1%"),
        "stake": _number(row[f"stake{bet}"], ".2f"),
    }


def _number(value: float, style: str) -> str:
    return format(value, style) if pd.notna(value) else ""


def _table(rows: list[dict[str, Any]]) -> str:
    """Without the columns that are empty."""
    columns = [name for name in rows[0] if any(row[name] for row in rows)]
    figures = ("chance", "fair", "odds", "edge", "stake", "p_")
    table = Table(columns, [[row[name] for name in columns] for row in rows])
    return aligned(table, [name for name in columns if name.startswith(figures)])
