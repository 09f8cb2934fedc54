"""Wilkens's three figures."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from courtcast.modeling.betting.performance import performance
from courtcast.modeling.explanation.calibration import win_rates_by_forecast
from courtcast.serving.bets.summary import describe
from courtcast.serving.bets.trials import Trial
from courtcast.serving.figures.calibration import draw_calibration
from courtcast.serving.figures.page import BLUE, GREY, ORANGE, Page

_FEWEST_IN_BUCKET = 25


def draw_buckets(forecasts: pd.DataFrame, page: Page) -> None:
    tables = {str(name): win_rates_by_forecast(rows["won"], rows["p"]) for name, rows in forecasts.groupby("model")}
    draw_calibration({name: table[table["matches"] >= _FEWEST_IN_BUCKET] for name, table in tables.items()}, page)


def draw_dependence_by_window(dependence: pd.DataFrame, page: Page) -> None:
    with page.panels(dependence["input"].nunique()) as panels:
        for axes, (name, rows) in zip(panels, dependence.groupby("input", sort=False), strict=True):
            curves = rows.pivot(index="value", columns="fold", values="p")
            axes.plot(curves.index, curves.to_numpy(), color=GREY, linewidth=0.7)[0].set_label("each window")
            axes.plot(curves.index, curves.mean(axis=1), color=ORANGE, linewidth=2.5, label="mean")
            axes.set(xlabel=name, ylabel="Chance that the favourite wins", ylim=(0.2, 1))
        panels[0].legend()


def draw_profits(trials: Sequence[Trial], page: Page) -> None:
    with page.panels(len(trials), (7.5, 4.4)) as panels:
        for axes, trial in zip(panels, trials, strict=True):
            bets, title = trial.ledger.settled, describe(trial.ledger.strategy)
            axes.set_title(f"{title}\n{_return_of(trial)}", fontsize="medium")
            axes.axhline(0, color=GREY, linewidth=0.8)
            if bets.empty:
                continue
            running = bets.groupby("match_date")["profit"].sum().cumsum()
            axes.step(running.index, running, where="post", color=BLUE)
            seasons = {str(season): replace(trial.ledger, bets=rows) for season, rows in bets.groupby("season")}
            starts = np.array(list(seasons), "datetime64[D]")
            results = [performance(ledger) for ledger in seasons.values()]
            labels = [
                f"{season}\n{one.raw_return:+.0%}\n{one.return_low:+.0%} to {one.return_high:+.0%}"
                for season, one in zip(seasons, results, strict=True)
            ]
            axes.set_xticks(starts, labels, fontsize="x-small", horizontalalignment="left")
            axes.grid(axis="x", linestyle=":")
            axes.set(xlabel="Each season's return, with 95% interval", ylabel="Running profit")


def _return_of(trial: Trial) -> str:
    result = trial.performance
    if not result.staked:
        return "no bets"
    return (
        f"{result.bets:,} bets, return {result.raw_return:+.1%} ({result.return_low:+.1%} to "
        f"{result.return_high:+.1%}), risk-adjusted {result.risk_adjusted_return:.2f}"
    )
