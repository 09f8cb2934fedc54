"""Trying betting strategies on stored forecasts, and storing every bet."""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast import serving
from courtcast.modeling.betting.ledger import Ledger, place_bets
from courtcast.modeling.betting.performance import Performance, performance
from courtcast.modeling.betting.strategy import CARD, Strategy
from courtcast.warehouse import bets, runs
from courtcast.warehouse.builds import require_build
from courtcast.warehouse.database import scalar
from courtcast.warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")

BASELINE = "always"
_RULES_AS_COLUMNS = ("side", "bookmaker", "quote", "staking", "min_edge")


@dataclass(frozen=True)
class ForecastChoice:
    """Which stored forecasts to bet on. No models means all that have some."""

    models: Sequence[str] = ()
    split: str = "yearly"
    tour: str | None = None
    seasons: Sequence[int] | None = None
    run_id: int | None = None


@dataclass(frozen=True)
class Trial:
    ledger: Ledger
    performance: Performance


def usual_quote(connection: DuckDBPyConnection, split: str) -> str:
    return CARD if split == "live" and bets.has_card_prices(connection) else Strategy.quote


def chosen_forecasts(connection: DuckDBPyConnection, choice: ForecastChoice, quote: str) -> pd.DataFrame:
    """One row per model and match. The baseline alone takes the matches of every model."""
    require_build(connection)
    if quote == CARD and usual_quote(connection, choice.split) != CARD:
        raise CourtcastError("Only live forecasts have a card's prices. Store a card with odds, and give --split live.")
    stored = bets.stored_forecasts(connection, choice.split, choice.tour, choice.seasons, choice.run_id, quote == CARD)
    if stored.empty:
        hint = "Late ones do not count." if choice.split == "live" else "`courtcast backtest` makes some."
        raise CourtcastError(f"No stored {choice.split} forecast of a played match fits this choice. {hint}")
    named = [name for name in choice.models if name != BASELINE]
    if missing := sorted(set(named) - set(stored["model"])):
        raise CourtcastError(
            f"`{missing[0]}` has no such {choice.split} forecasts. Backtest it first, or choose from "
            f"{', '.join([*sorted(stored['model'].unique()), BASELINE])}."
        )
    if named:
        stored = stored[stored["model"].isin(named)]
    outside = stored["model"].isin(runs.outside_models(connection))
    if outside.any():
        log.warning(
            "MADE OUTSIDE: nothing shows that %s knew neither the results nor later odds.",
            ", ".join(sorted(stored["model"][outside].unique())),
        )
    if named and outside.any() and not outside.all():
        log.info("The models bet on the matches that they all cover.")
        stored = stored[stored.groupby("match_id")["model"].transform("size") == len(set(named))]
        if stored.empty:
            raise CourtcastError(f"No match has {choice.split} forecasts of all of {', '.join(named)}.")
    if quote == "opening" and (named or not choice.models) and (late := _reading_prices(connection, stored)):
        reason = f"{', '.join(late)} read the closing odds, which nobody knows while the opening odds are on offer."
        if named or set(late) == set(stored["model"]):
            raise CourtcastError(f"{reason} Choose a model that does not, such as `informed`.")
        log.info("Left out: %s", reason)
        stored = stored[~stored["model"].isin(late)]
    return stored


def try_strategies(
    connection: DuckDBPyConnection, forecasts: pd.DataFrame, strategies: Sequence[Strategy]
) -> list[Trial]:
    """`forecasts` has player 1's chance by match id, in one column per model."""
    markets = {
        market: _market(connection, forecasts.index, *market)
        for market in dict.fromkeys((strategy.bookmaker, strategy.quote) for strategy in strategies)
    }
    aligned = {market: forecasts.reindex(matches.index) for market, matches in markets.items()}
    return [
        _trial(markets[market], aligned[market], strategy)
        for strategy in strategies
        for market in [(strategy.bookmaker, strategy.quote)]
    ]


def _try_on_cards(
    connection: DuckDBPyConnection, stored: pd.DataFrame, forecasts: pd.DataFrame, strategy: Strategy
) -> Trial:
    """Each model's forecast came with prices of its own."""
    matches = bets.card_matches(connection, stored[stored["model"].isin(strategy.models or stored["model"])])
    return _trial(matches, forecasts.reindex(matches.index), strategy)


def _trial(matches: pd.DataFrame, forecasts: pd.DataFrame, strategy: Strategy) -> Trial:
    ledger = place_bets(matches, forecasts, strategy)
    players = matches[["player1_id", "player2_id"]].loc[ledger.bets.index]
    ledger.bets["player_id"] = players["player1_id"].where(ledger.bets["player"] == 1, players["player2_id"])
    return Trial(ledger, performance(ledger))


def store_trials(connection: DuckDBPyConnection, run_id: int, trials: Sequence[Trial]) -> None:
    rows = []
    for trial in trials:
        strategy = trial.ledger.strategy
        rules = asdict(strategy)
        row = {"signal": strategy.signal, "models": list(strategy.models), "rules": json.dumps(rules)}
        rows.append(row | {name: rules[name] for name in _RULES_AS_COLUMNS} | asdict(trial.performance))
    bets.write_strategies(connection, run_id, pd.DataFrame(rows), [trial.ledger.bets for trial in trials])


def bet_on_stored(
    connection: DuckDBPyConnection, choice: ForecastChoice, stored: pd.DataFrame, strategies: Sequence[Strategy]
) -> tuple[int, list[Trial]]:
    """Try the strategies on the rows of `chosen_forecasts` as a new run, and return its id with the trials."""
    forecasts = stored.pivot(index="match_id", columns="model", values="p_player1")
    if strategies[0].quote == CARD:
        trials = [_try_on_cards(connection, stored, forecasts, strategy) for strategy in strategies]
    else:
        trials = try_strategies(connection, forecasts, strategies)
    source_runs = sorted(map(int, stored["run_id"].unique()))
    seasons = sorted({int(season) for trial in trials for season in trial.ledger.bets["season"].unique()})
    used = {name for strategy in strategies for name in strategy.models}
    if flattered := sorted(used & bets.in_sample_models(connection, source_runs, seasons)):
        log.warning("IN-SAMPLE: the skill filter behind %s was fitted on some of these seasons.", ", ".join(flattered))
    feature_version = next(iter(stored.sort_values("run_id", ascending=False)["feature_version"].dropna()), None)
    settings = asdict(choice) | {"forecast_runs": source_runs}
    run = runs.start_run(connection, "bets", choice.split, feature_version, settings)
    store_trials(connection, run.run_id, trials)
    return run.run_id, trials


def _market(connection: DuckDBPyConnection, match_ids: pd.Index, bookmaker: str, quote: str) -> pd.DataFrame:
    matches = bets.priced_matches(connection, bookmaker, quote)
    if matches.empty:
        if known := bets.bookmakers(connection, quote):
            raise CourtcastError(f"There are no {quote} odds from {bookmaker!r}. Choose from {', '.join(known)}.")
        sources = "Valuebetennis" if quote == "opening" else "tennis-data or Valuebetennis"
        raise CourtcastError(f"The warehouse holds no {quote} odds. {sources} files supply them.")
    matches = matches[matches.index.isin(match_ids)]
    if matches.empty:
        raise CourtcastError(f"None of the forecast matches has {quote} odds from {bookmaker}.")
    return matches


def _reading_prices(connection: DuckDBPyConnection, stored: pd.DataFrame) -> list[str]:
    """The models that were given the match's own odds, judged by the recipe that their run stored."""

    query = "select recipe from store.run_models where run_id = ? and model = ?"
    names, stored = set(), stored[~stored["model"].isin(runs.outside_models(connection))]
    for run_id, name in stored[["run_id", "model"]].drop_duplicates().to_numpy():
        recipe = scalar(connection, query, [int(run_id), name])
        model = serving.load_model(recipe) if recipe else serving.choose_models([name])[name]
        if model.required_column:
            names.add(name)
    return sorted(names)
