"""Almarashi (2024): time-series models of three players' seasons, judged in and out of sample."""

import logging
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from courtcast.flows.studies.almarashi import design, published
from courtcast.flows.studies.results import Result, ResultTable
from courtcast.flows.studies.workbench import Workbench
from courtcast.modeling.outlook.careers import stationarity
from courtcast.modeling.outlook.forecasts import scores
from courtcast.serving.figures.outlooks import draw_correlations, draw_fan_chart

log = logging.getLogger("courtcast")

_KEY = ["player", "measure"]


def tables(workbench: Workbench) -> Iterator[ResultTable]:
    subjects, is_paper = design.subjects(workbench.connection)
    careers = pd.DataFrame({subject.key: subject.career for subject in subjects}).sort_index()
    histories = {player: pd.DataFrame(careers[player]) for player in careers.columns.unique(0)}
    correlations = {player: history.corr() for player, history in histories.items()}
    if len(subjects) > len(histories):
        yield _correlations(correlations, published.CORRELATIONS if is_paper else {})
        draw_correlations(correlations, workbench.page("figure-3-correlations", "How the measures move together"))
    yield _stationarity(subjects)

    log.info("Fitting the models to %d series, whole and from rolling origins", len(subjects))
    with threadpool_limits(1):
        fits, ahead = (pd.concat(parts) for parts in zip(*(subject.in_sample() for subject in subjects), strict=True))
        rolling = [cases for subject in subjects for cases in subject.out_of_sample()]
    paper = published.NNAR_ERRORS if is_paper else {}
    yield ResultTable("Table 1", "Errors in sample", _errors(fits, paper), trains_on_future=True)
    if rolling:
        tested = pd.concat(rolling)
        title = f"Errors one season ahead, over the last {design.TESTED_SEASONS} seasons at most"
        note = "The paper names no test set. Its figures are those of Table 1."
        yield ResultTable("Table 1, out of sample", title, _errors(tested, paper), note=note)
        yield _against_naive(fits, tested)

    networks = ahead[ahead["model"] == "nnar"]
    yield _fifth_season(networks, published.FIFTH_SEASON if is_paper else {})
    for number, (player, history) in enumerate(histories.items(), 4):
        page = workbench.page(f"figure-{number}-forecasts", f"{player}: NNAR's forecasts")
        draw_fan_chart(history, networks[networks["player"] == player], page)


def _correlations(tables: Mapping[str, pd.DataFrame], paper: Mapping[tuple[str, str], float]) -> ResultTable:
    results = [
        Result(player, str(measure), value, paper.get((player, str(measure))))
        for player, table in tables.items()
        for measure, value in table.iloc[1:, 0].items()
    ]
    return ResultTable("Figure 3", "Correlation with the share of matches won", results)


def _stationarity(subjects: Sequence[design.Subject]) -> ResultTable:
    results = [
        Result(", ".join(subject.key), name, value)
        for subject in subjects
        for name, value in stationarity(subject.career, subject.pool.panel.measure).items()
    ]
    note = "The paper finds every series stationary (p < 0.05) after one difference, and not before."
    return ResultTable("ADF tests", "The p-value of a unit root", results, note=note)


def _errors(cases: pd.DataFrame, paper: Mapping[tuple[str, str], Sequence[float]]) -> list[Result]:
    results = []
    for row in scores(cases, [*_KEY, "model"]).to_dict("records"):
        theirs = paper.get((row["player"], row["measure"])) if row["model"] == "nnar" else None
        results += [
            Result(
                f"{row['player']}, {row['measure']}, {row['model']}", name, row[name], theirs[at] if theirs else None
            )
            for at, name in enumerate(published.ERROR_NAMES)
        ]
    return results


def _against_naive(fits: pd.DataFrame, tested: pd.DataFrame) -> ResultTable:
    results = []
    for label, cases in (("in sample", fits), ("out of sample", tested)):
        errors = scores(cases, [*_KEY, "model"]).pivot(index=_KEY, columns="model", values="rmse")
        for model in cases["model"].unique():
            ratio = np.exp(np.log(errors[model] / errors["naive"]).mean())
            wins = int((errors.idxmin(axis=1) == model).sum())
            results += [
                Result(f"{model}, {label}", "rmse_over_naive", ratio),
                Result(f"{model}, {label}", "best", wins),
            ]
    results += [
        Result(f"{row.model}, out of sample", "coverage", row["coverage"])
        for _, row in scores(tested.dropna(subset="low"), ["model"]).iterrows()
    ]
    note = "The ratio is a geometric mean over the series; `best` counts those on which a model has the lowest RMSE."
    return ResultTable("Summary", "Each model against the naive forecast", results, note=note)


def _fifth_season(forecasts: pd.DataFrame, paper: Mapping[tuple[str, str], float]) -> ResultTable:
    results = [
        Result(
            row["player"],
            row["measure"],
            row["forecast"],
            paper.get((row["player"], row["measure"])),
            row["low"],
            row["high"],
        )
        for row in forecasts.groupby(_KEY).tail(1).to_dict("records")
    ]
    return ResultTable("Table 2", "NNAR's forecasts five seasons ahead", results)
