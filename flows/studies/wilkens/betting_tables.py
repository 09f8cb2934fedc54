"""Wilkens's Tables 5a and 5b, and two checks that the paper does not make."""

from collections.abc import Iterator, Mapping, Sequence
from math import nan

from courtcast.flows.studies.results import Result, ResultTable
from courtcast.flows.studies.wilkens import published
from courtcast.modeling.betting.luck import best_by_luck
from courtcast.modeling.betting.strategy import STAKINGS
from courtcast.serving.bets.summary import describe
from courtcast.serving.bets.trials import Trial

# Prices, side, signal and staking.
TrialsByName = Mapping[tuple[str, str, str, str], Trial]

_NAMES = {"average": "Table 5a", "best": "Table 5b"}
_NOTE = "Returns are profit over stakes, with 95% intervals. Walkovers and retirements are void."
_AS_QUOTED = " The best odds are as quoted, which flatters the returns."


def by_name(trials: Sequence[Trial]) -> TrialsByName:
    strategies = [trial.ledger.strategy for trial in trials]
    return dict(zip([(one.bookmaker, one.side, one.signal, one.staking) for one in strategies], trials, strict=True))


def table_5(trials: TrialsByName) -> Iterator[ResultTable]:
    for (prices, side), rows in published.TABLE_5.items():
        results = []
        for signal, (placed, won, *returns) in rows.items():
            flat = trials[prices, side, signal, "flat"].performance
            results.append(Result(signal, "bets placed %", _percent(flat.bets, flat.matches), placed))
            results.append(Result(signal, "bets won %", _percent(flat.won_bets, flat.bets - flat.void_bets), won))
            for staking, raw, adjusted in zip(STAKINGS, returns[::2], returns[1::2], strict=True):
                if trial := trials.get((prices, side, signal, staking)):
                    results.append(_return(signal, f"{staking} return %", trial, raw))
                    ours = trial.performance.risk_adjusted_return
                    results.append(Result(signal, f"{staking} risk-adjusted", ours, adjusted))
        note = _NOTE + (_AS_QUOTED if prices == "best" else "")
        yield ResultTable(_NAMES[prices], f"backing the {side} at the {prices} odds", results, note=note)


def at_takeable_prices(trials: TrialsByName) -> ResultTable:
    results = [
        _return(f"{side}, {signal}", "flat return %", trial, published.TABLE_5[prices, side][signal][2])
        for (prices, side, signal, _), trial in trials.items()
    ]
    note = "Without the best prices far above the market, and with pairs that guarantee a profit shortened."
    return ResultTable("Beyond Table 5b", "one unit at best odds that could be taken", results, note=note)


def luck(trials: TrialsByName) -> ResultTable:
    results = []
    for prices in _NAMES:
        compared = [trial for name, trial in trials.items() if name[0] == prices]
        if found := best_by_luck([trial.ledger for trial in compared]):
            row, best = f"{found.strategies} strategies at {prices} odds", compared[found.best]
            paper = max(
                figure
                for side in ("favourite", "longshot")
                for figures in published.TABLE_5[prices, side].values()
                for figure in figures[2::2]
                if figure is not None
            )
            results += [
                _return(row, f"best return % ({describe(best.ledger.strategy)})", best, paper),
                Result(row, "best return % by luck, median", 100 * found.lucky_return),
                Result(row, "best return % by luck, 95th percentile", 100 * found.lucky_return_high),
                Result(row, "p-value of the best return", found.p_value),
                Result(row, "p-value, allowing for the number of bets", found.strongest_p_value),
            ]
    note = "Luck is the same bets, with results drawn from the market's probabilities."
    return ResultTable("Beyond Table 5", "the best strategy against luck", results, note=note)


def _return(row: str, measure: str, trial: Trial, paper: float | None) -> Result:
    ours = trial.performance
    return Result(row, measure, 100 * ours.raw_return, paper, 100 * ours.return_low, 100 * ours.return_high)


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else nan
