"""A model fitted without one season, so that it can be explained on matches that it has not seen."""

import logging
from dataclasses import dataclass

import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from courtcast.modeling.estimators.base import MatchClassifier
from courtcast.modeling.estimators.player_lasso import PlayerLasso
from courtcast.modeling.splits import Fold, yearly_folds
from courtcast.serving.fitting import fit
from courtcast.serving.model_choice import choose_models
from courtcast.warehouse import filter_constants, runs, snapshots
from courtcast.warehouse.builds import require_build
from courtcast.warehouse.database import append
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_states import Scope
from courtcast.warehouse.feature_versions import record_version
from courtcast.warehouse.snapshots import Snapshot

log = logging.getLogger("courtcast")

# A season that has only just begun is not held out by default.
FEWEST_HELD_OUT_MATCHES = 200


@dataclass(frozen=True)
class Subject:
    """A fitted model, and the completed matches of the season that followed its training."""

    name: str
    tour: str
    season: int
    estimator: MatchClassifier
    held_out: pd.DataFrame
    player1_won: NDArray
    is_in_sample: bool = False


def fit_subject(connection: DuckDBPyConnection, name: str, tour: str | None, season: int | None) -> Subject:
    """The same fit as the yearly backtest's for that season, from the newest stored features."""
    model = choose_models([name])[name]
    state_id, scope = _newest_state(connection, tour)
    fold = _fold(snapshots.calendar(connection, state_id, scope), scope.tour, season)
    snapshot = Snapshot(
        state_id, scope.tour, scope.is_top_level_only, "yearly", fold.name, fold.cutoff, fold.test_season
    )
    rows = snapshots.held_out_rows(connection, snapshot)
    rows = rows.where(rows.matches["is_completed"].to_numpy() & model.covers(rows.features))
    fitted = fit(model, snapshots.training_rows(connection, snapshot)) if len(rows) else None
    if fitted is None:
        need = model.remedy or "completed matches"
        raise CourtcastError(f"`{name}` cannot be explained on {scope.tour} {fold.name}: it needs {need}.")
    log.info(
        "`%s`, fitted to %s matches through %s, on the %d completed matches of %s.",
        *(name, scope.tour, fitted.trained_through, len(rows), fold.name),
    )
    estimator = fitted.model.estimator
    reads_filter = filter_constants.dependent_features(connection) & set(estimator.inputs())
    is_in_sample = bool(reads_filter) and fold.test_season <= filter_constants.fitted_through(connection, scope.tour)
    if is_in_sample:
        log.warning("IN-SAMPLE: the skill filter's constants were fitted on this season or later ones.")
    if isinstance(estimator, PlayerLasso):
        names = connection.execute("select player_id, player_name from analytics.players").fetchall()
        estimator.name_players(dict(names))
    inputs, won = model.inputs(rows.features, rows.matches), rows.matches["player1_won"].to_numpy(bool)
    return Subject(name, scope.tour, fold.test_season, estimator, inputs, won, is_in_sample)


def store_importances(connection: DuckDBPyConnection, subject: Subject, importances: pd.DataFrame) -> int:
    """Keep them for `analytics.importances`, and return the run's id."""
    run = runs.start_run(connection, "explain", None, record_version(connection), {})
    rows = importances.assign(
        run_id=run.run_id,
        model=subject.name,
        tour=subject.tour,
        season=subject.season,
        matches=len(subject.held_out),
        is_in_sample=subject.is_in_sample,
    )
    append(connection, "store.importances", rows)
    return run.run_id


def _newest_state(connection: DuckDBPyConnection, tour: str | None) -> tuple[int, Scope]:
    require_build(connection)
    found = connection.execute(
        """
        select state_id, tour, is_top_level_only
        from store.snapshots inner join store.feature_states using (state_id)
        where tour = coalesce(?, tour) and not is_pruned
        order by tour = ?, tour, state_id desc
        """,
        [tour, snapshots.BOTH_TOURS],
    ).fetchone()
    if found is None:
        raise CourtcastError(f"No {f'{tour} ' if tour else ''}features have been stored yet. Run `courtcast train`.")
    return found[0], Scope(*found[1:])


def _fold(calendar: pd.DataFrame, tour: str, season: int | None) -> Fold:
    sizes = calendar.groupby("season")["is_completed"].sum()
    folds = {fold.test_season: fold for fold in yearly_folds(calendar, list(sizes.index))}
    if not folds:
        raise CourtcastError(f"No {tour} season has earlier matches to learn from.")
    if season is None:
        season = max(folds, key=lambda year: (sizes[year] >= FEWEST_HELD_OUT_MATCHES, year))
    if season not in folds:
        raise CourtcastError(f"The {tour} seasons that can be held out are {min(folds)} to {max(folds)}, not {season}.")
    return folds[season]
