"""The three articles' tables, in the order in which their forecasts become ready."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from courtcast.flows.backtests.backtesting import Backtest, BacktestPlan
from courtcast.flows.backtests.subset_searching import Searched, search_subsets, subset_name
from courtcast.flows.studies.buhamra import published
from courtcast.flows.studies.buhamra.design import Design, covariates_of
from courtcast.flows.studies.buhamra.interpretation import interpret
from courtcast.flows.studies.buhamra.scoring import bet, completed_forecasts, measured
from courtcast.flows.studies.results import Result, ResultTable
from courtcast.flows.studies.workbench import Workbench
from courtcast.modeling.splits import trains_on_future

log = logging.getLogger("courtcast")

THESIS = Design()


@dataclass(frozen=True)
class Validation:
    """A split, and the numbers of the tables that report on it in each article."""

    title: str
    plan: BacktestPlan
    with_bets: int | None
    with_learners: int
    enhanced_regressions: int
    enhanced_forests: int


def tables(workbench: Workbench, design: Design = THESIS) -> Iterator[ResultTable]:
    validations = (
        Validation("Leave one tournament out", design.leave_one_out(), 1, 1, 4, 5),
        Validation(f"Expanding window over {design.last_season}", design.expanding(), 2, 2, 1, 2),
        Validation(f"Rolling window of {design.window} tournaments", design.rolling(), None, 3, 6, 7),
    )
    backtests = []
    for number, validation in enumerate(validations, start=1):
        log.info("Part %d of %d: %s", number, len(validations), validation.title)
        # The paper's own choice of subsets: ours would have seen the matches that the rolling window forecasts.
        models = design.models(published.rows_of(f"Article 2, Table {validation.with_learners}"))
        backtests.append(backtest := workbench.backtest(models, validation.plan, "atp"))
        yield from _model_tables(workbench, validation, backtest)

        is_exhaustive = trains_on_future(validation.plan.split)
        searches = design.searches(is_exhaustive)
        found = search_subsets(workbench.connection, backtest.folds, searches, workbench.runner)
        if is_exhaustive:
            yield from (_ranking(family, found[family]) for family in ("Linear", "Spline"))
        yield from _enhanced_tables(design, validation, found)
    yield interpret(workbench, backtests[1].folds[-1])


def _model_tables(workbench: Workbench, validation: Validation, backtest: Backtest) -> Iterator[ResultTable]:
    won, forecasts = completed_forecasts(backtest)
    sees_future, matches = trains_on_future(validation.plan.split), f"{len(won):,} matches"

    def shown_in(table: str) -> pd.DataFrame:
        return forecasts[[row for row in published.rows_of(table) if row in forecasts]]

    if validation.with_bets:
        name = f"Article 1, Table {validation.with_bets}"
        returns, remark = bet(workbench.connection, name, backtest, workbench.state.feature_version, shown_in(name))
        title = f"{validation.title}, {matches}: regressions, and one unit a bet at Bet365"
        yield ResultTable(name, title, [*measured(name, won, shown_in(name)), *returns], sees_future, remark)
    name = f"Article 2, Table {validation.with_learners}"
    title = f"{validation.title}, {matches}: regressions and machine learning"
    yield ResultTable(name, title, measured(name, won, shown_in(name)), sees_future)


def _ranking(family: str, searched: Searched) -> ResultTable:
    """The paper prints only its best five, in order."""
    ranking = searched.ranking()
    best = [row for row in published.rows_of("Article 1, Table 1") if row.startswith(f"{family}:")]
    results = []
    for place, (subset, mean_rank) in enumerate(ranking["mean_rank"].items(), start=1):
        row = f"{family}: {covariates_of(str(subset).split(', '))}"
        results += [
            Result(row, "place", place, best.index(row) + 1 if row in best else None),
            Result(row, "mean_rank", mean_rank),
        ]
    title = f"{len(ranking)} covariate subsets, by mean rank over the three measures"
    return ResultTable(f"Article 1, {family.lower()} subsets", title, results, trains_on_future=True)


def _enhanced_tables(design: Design, validation: Validation, found: Mapping[str, Searched]) -> Iterator[ResultTable]:
    for number, kind, families in (
        (validation.enhanced_regressions, "regressions", ("Linear", "Spline")),
        (validation.enhanced_forests, "random forests", ("Forest",)),
    ):
        name, results = f"Article 3, Table {number}", []
        for family in families:
            rows = {subset_name(subset): f"{family}: {covariates_of(subset)}" for subset in design.enhanced_subsets}
            results += measured(
                name, found[family].player1_won, found[family].forecasts[list(rows)].rename(columns=rows)
            )
        title = f"{validation.title}: {kind} without odds"
        yield ResultTable(name, title, results, trains_on_future(validation.plan.split))
