"""Refitting the skill filter's constants on the warehouse's own results."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from duckdb import DuckDBPyConnection

from courtcast.flows.builds.building import ensure_built
from courtcast.flows.retrains.training import train_models
from courtcast.modeling.ratings.skill_constants import Constants
from courtcast.modeling.ratings.skill_filter import Matches
from courtcast.modeling.ratings.skill_fitting import fit_constants
from courtcast.serving.model_choice import choose_models
from courtcast.serving.tables import Table
from courtcast.warehouse import feature_states, filter_constants
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.publishing import drafting

log = logging.getLogger("courtcast")

DEFAULT_SEASON_COUNT = 9
WARM_UP_SEASONS = 11
FEWEST_MATCHES = 500
COLUMNS = ("tour", "filter", "first_season", "last_season", "matches", "log_loss_before", "log_loss_after")


def refit_filter(warehouse: Path, seasons: Sequence[int] | None, only_tour: str | None, reset: bool) -> Table:
    rows: list[tuple[object, ...]] = []
    with drafting(warehouse) as draft:
        ensure_built(draft)
        for scope in feature_states.scopes(draft.connection, only_tour=only_tour):
            filter_constants.forget(draft.connection, scope.tour)
            if not reset:
                rows += refit(draft.connection, scope.tour, seasons)
        ensure_built(draft)
        state = feature_states.take_state(draft.connection, feature_states.scopes(draft.connection))
        train_models(draft.connection, state, choose_models([]))
        draft.publish()
    return Table(COLUMNS, rows)


def refit(connection: DuckDBPyConnection, tour: str, seasons: Sequence[int] | None) -> Iterator[tuple[object, ...]]:
    """Store the tour's new constants, starting from the shipped ones. No later season is read."""
    if seasons is None:
        query = "select distinct season from history.rating_inputs where tour = ? order by season"
        loaded = [season for (season,) in connection.execute(query, [tour]).fetchall()]
        seasons = loaded[: (len(loaded) + 1) // 2][-DEFAULT_SEASON_COUNT:]
    first, last = min(seasons), max(seasons)
    inputs = connection.execute(
        "from history.rating_inputs where tour = ? and season between ? and ? order by known_order, match_id",
        [tour, first - WARM_UP_SEASONS, last],
    ).df()
    is_scored = inputs["season"].isin(seasons).to_numpy()
    if is_scored.sum() < FEWEST_MATCHES:
        raise CourtcastError(
            f"{first}-{last} has {is_scored.sum()} {tour} matches, and a refit needs {FEWEST_MATCHES}. "
            "Name more --seasons, or another --tour."
        )
    matches = Matches.of(inputs)
    for is_informed in (False, True) if np.isfinite(matches.price_log_odds).any() else (False,):
        name = "informed" if is_informed else "plain"
        shipped = filter_constants.shipped(connection, tour, is_informed)
        start = Constants(*(shipped[field] for field in Constants._fields))
        log.info("Fitting the %s %s filter on %d-%d", name, tour, first, last)
        found = fit_constants(matches, is_scored, start, on_round=lambda loss: log.info("  log-loss %.5f", loss))
        # The start, and so the result, has also seen the shipped constants' seasons.
        through = max(last, shipped["fitted_through"])
        filter_constants.save(connection, tour, is_informed, found.constants._asdict() | {"fitted_through": through})
        yield tour, name, first, last, int(is_scored.sum()), found.log_loss_before, found.log_loss_after
