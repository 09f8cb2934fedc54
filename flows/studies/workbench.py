"""What a study works with: stored backtests that survive an interruption, and a folder for its figures."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from courtcast.flows.backtests.backtesting import Backtest, BacktestPlan, run_backtest
from courtcast.flows.backtests.folds import FoldRunner
from courtcast.modeling.estimators.catalogue import Model
from courtcast.serving.figures.page import Page
from courtcast.warehouse.builds import is_simulated
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_states import FeatureState
from courtcast.warehouse.publishing import Draft


@dataclass(frozen=True)
class Workbench:
    draft: Draft
    state: FeatureState
    runner: FoldRunner
    figure_folder: Path

    @property
    def connection(self) -> DuckDBPyConnection:
        return self.draft.connection

    def backtest(self, models: Mapping[str, Model], plan: BacktestPlan, tour: str | None = None) -> Backtest:
        """An ordinary run, which `courtcast replay` can repeat. Its folds give the rows for any further fit."""
        return run_backtest(self.draft, self.state_of(tour), models, plan, self.runner)

    def page(self, name: str, title: str) -> Page:
        """Where a function of `courtcast.serving.figures` draws."""
        return Page(self.figure_folder / f"{name}.png", title, is_simulated(self.connection))

    def state_of(self, tour: str | None) -> FeatureState:
        scopes = [scope for scope in self.state.scopes if tour in (None, scope.tour)]
        if not scopes:
            raise CourtcastError(f"This study needs {tour} matches, and the warehouse holds none.")
        return replace(self.state, scopes=scopes)
