"""What a study works with: stored backtests that survive an interruption, and a folder for its figures."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import joblib
import pandas as pd
from duckdb import DuckDBPyConnection

from flows.backtests.backtesting import Backtest, BacktestPlan, backtest
from flows.backtests.folds import FoldRunner, FoldWork, in_turn
from flows.figures.page import Page
from flows.studies.checkpoints import Checkpoints
from modeling.estimators.catalogue import Model
from warehouse.builds import is_simulated
from warehouse.errors import CourtcastError
from warehouse.feature_states import State
from warehouse.snapshots import Snapshot

log = logging.getLogger("courtcast")


@dataclass(frozen=True)
class Workbench:
    connection: DuckDBPyConnection
    state: State
    checkpoints: Checkpoints
    figure_folder: Path
    run_folds: FoldRunner = in_turn

    def backtest(self, models: Mapping[str, Model], plan: BacktestPlan, tour: str | None = None) -> Backtest:
        """An ordinary run, which `courtcast replay` can repeat. Its folds give the rows for any further fit."""
        log.info("Backtesting %d models, split %s", len(models), plan.split)
        return backtest(self.connection, self.state_of(tour), models, plan, self.resuming(dict(models)))

    def page(self, name: str, title: str) -> Page:
        """Where a function of `flows.figures` draws."""
        return Page(self.figure_folder / f"{name}.png", title, is_simulated(self.connection))

    def state_of(self, tour: str | None) -> State:
        scopes = [scope for scope in self.state.scopes if tour in (None, scope.tour)]
        if not scopes:
            raise CourtcastError(f"This study needs {tour} matches, and the warehouse holds none.")
        return replace(self.state, scopes=scopes)

    def resuming(self, recipe: object) -> FoldRunner:
        """A runner that skips the folds which an interrupted run finished with the same recipe."""
        recipe_hash = joblib.hash(recipe)

        def piece(snapshot: Snapshot) -> tuple[str, str]:
            # The same rows may be stored under another state's number by now.
            return recipe_hash, repr(replace(snapshot, state_id=0))

        def run(work: FoldWork, folds: Sequence[Snapshot]) -> list[pd.DataFrame]:
            def save(snapshot: Snapshot, frame: pd.DataFrame) -> None:
                self.checkpoints.save(piece(snapshot), frame)
                work.on_done(snapshot, frame)

            unfinished = [snapshot for snapshot in folds if not self.checkpoints.has(piece(snapshot))]
            self.run_folds(replace(work, on_done=save), unfinished)
            return [self.checkpoints.load(piece(fold)).assign(snapshot_id=fold.snapshot_id) for fold in folds]

        return run
