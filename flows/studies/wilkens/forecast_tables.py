"""Wilkens's Tables 3 and 4, from the rows of `windows.examine`."""

from collections.abc import Iterator
from math import isfinite

import numpy as np
import pandas as pd

from courtcast.flows.studies.results import Result, ResultTable
from courtcast.flows.studies.wilkens import published
from courtcast.flows.studies.wilkens.design import MODELS
from courtcast.modeling.bootstrap import bootstrap_means
from courtcast.modeling.metrics import MEASURES, log_losses


def table_3(examined: pd.DataFrame) -> Iterator[ResultTable]:
    for panel, figures in published.TABLE_3.items():
        forecasts = examined[examined["kind"] == panel]
        market = forecasts[forecasts["model"] == "market"]
        columns = {"baseline": market.assign(p=1.0), "market": market}
        columns |= {name: forecasts[forecasts["model"] == name] for name in MODELS}
        results = [Result("all", "matches", len(market) / market["fold"].nunique(), published.MATCHES[panel])]
        results += [
            Result(name, measure, _mean_over_windows(measure, rows), paper[position])
            for measure, paper in figures.items()
            for position, (name, rows) in enumerate(columns.items())
        ]
        title = "the training seasons, in sample" if panel == "calibration" else "the next season"
        note = "Means over the windows. The event is that the better-ranked player wins, and the threshold is 0.5."
        yield ResultTable("Table 3", f"{panel} ({title})", results, note=note)


def gaps_to_market(examined: pd.DataFrame) -> ResultTable:
    forecasts = examined[examined["kind"] == "prediction"]
    losses = {
        name: log_losses(rows["won"].to_numpy(bool), rows["p"].to_numpy()) for name, rows in forecasts.groupby("model")
    }
    gaps = bootstrap_means(np.column_stack([losses[name] - losses["market"] for name in MODELS]))
    results = [
        Result(name, "log_loss gap", gaps.mean[index], None, gaps.low[index], gaps.high[index])
        for index, name in enumerate(MODELS)
    ]
    return ResultTable("Beyond Table 3", "log-loss less the bookmaker's, match by match", results)


def table_4(examined: pd.DataFrame) -> Iterator[ResultTable]:
    effects = (
        examined[examined["kind"] == "shuffle"].groupby(["model", "input"])[["log_loss", "accuracy", "auc"]].mean()
    )
    for position, name in enumerate(MODELS):
        of_model = pd.DataFrame(effects.xs(name))
        harm = of_model["log_loss"].clip(lower=0)
        measures = {"importance": harm / harm.sum(), "accuracy": of_model["accuracy"], "auc": of_model["auc"]}
        results = [
            Result(feature, measure, 100 * ours[feature], paper[len(measures) * position + offset])
            for feature, paper in published.TABLE_4.items()
            for offset, (measure, ours) in enumerate(measures.items())
        ]
        note = "Our importance is the share of the rise in log-loss; the paper uses another method for each model."
        yield ResultTable("Table 4", f"{name}, changes in percent when an input is shuffled", results, note=note)


def _mean_over_windows(measure: str, forecasts: pd.DataFrame) -> float | None:
    scores = [
        MEASURES[measure](rows["won"].to_numpy(bool), rows["p"].to_numpy()) for _, rows in forecasts.groupby("fold")
    ]
    return mean if isfinite(mean := float(np.mean(scores))) else None
