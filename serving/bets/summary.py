"""How betting strategies are shown."""

from collections.abc import Sequence
from math import isnan

from courtcast.modeling.betting.luck import best_by_luck
from courtcast.modeling.betting.strategy import CARD, Strategy
from courtcast.serving.bets.trials import Trial
from courtcast.serving.tables import Table

_RETIREMENTS = {
    "void": "Walkovers, retirements and defaults are void.",
    "first-set": "Walkovers are void, as are retirements and defaults before a set is complete.",
    "stand": "Walkovers are void; after a retirement or a default, bets stand.",
}


def strategy_table(trials: Sequence[Trial]) -> Table:
    rows = [_row(number, trial) for number, trial in enumerate(trials, start=1)]
    has_closing_line = any(row["clv"] is not None for row in rows)
    columns = [name for name in rows[0] if has_closing_line or not name.startswith("clv")]
    return Table(columns, [[row[name] for name in columns] for row in rows])


def rules_note(strategy: Strategy) -> str:
    note = f"Returns are profit over stakes, with 95% intervals. {_RETIREMENTS[strategy.retirements]}"
    if strategy.quote == CARD:
        note += "\nThe prices are the cards' own, so fixtures that were stored without odds are left out."
    elif strategy.prices == "quoted":
        note += "\nPRICES AS QUOTED: some were mistakes or were never on offer together, which flatters the returns."
    return note


def luck_note(trials: Sequence[Trial]) -> str | None:
    luck = best_by_luck([trial.ledger for trial in trials])
    if luck is None:
        return None
    best, strongest = (describe(trials[index].ledger.strategy) for index in (luck.best, luck.strongest))
    result = trials[luck.best].performance
    return (
        f"The best of {luck.strategies} strategies ({best}) returned {luck.best_return:+.1%} "
        f"({result.return_low:+.1%} to {result.return_high:+.1%}).\n"
        f"By luck alone, with results drawn from the market's probabilities, the best would return "
        f"{luck.lucky_return:+.1%}, and {luck.lucky_return_high:+.1%} one time in twenty (p = {luck.p_value:.4f}).\n"
        f"Allowing for the number of bets, the strongest is {strongest} (p = {luck.strongest_p_value:.4f})."
    )


def describe(strategy: Strategy) -> str:
    return f"{strategy.signal}, {strategy.side}, {strategy.bookmaker}, {strategy.staking}, edge {strategy.min_edge:g}"


def _row(number: int, trial: Trial) -> dict[str, object]:
    strategy, result = trial.ledger.strategy, trial.performance
    row = {
        "strategy": number,
        "signal": strategy.signal,
        "side": strategy.side,
        "bookmaker": strategy.bookmaker,
        "staking": strategy.staking,
        "min_edge": strategy.min_edge,
        "matches": result.matches,
        "bets": result.bets,
        "won": result.won_bets,
        "void": result.void_bets,
        "staked": result.staked,
        "profit": result.profit,
        "return": result.raw_return,
        "return_low": result.return_low,
        "return_high": result.return_high,
        "risk_adjusted": result.risk_adjusted_return,
        "drawdown": result.drawdown,
        "clv": result.closing_line_value,
        "clv_low": result.closing_line_low,
        "clv_high": result.closing_line_high,
    }
    return {name: None if isinstance(value, float) and isnan(value) else value for name, value in row.items()}
