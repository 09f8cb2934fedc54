"""A player's coming seasons: the tables behind `courtcast outlook`."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.outlook.forecasts import forecast_player, scores
from courtcast.modeling.outlook.measures import MEASURES
from courtcast.modeling.outlook.names import MEASURE_NAMES, MODELS
from courtcast.modeling.outlook.panel import FEWEST_MATCHES, Panel
from courtcast.modeling.outlook.pooled import Pool, TooLittleHistoryError
from courtcast.modeling.resolver.roster import Player
from courtcast.serving.resolving import find_player
from courtcast.warehouse import runs
from courtcast.warehouse.database import append, has_table
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_versions import record_version

log = logging.getLogger("courtcast")

# After more seasons away than this, a player is taken to have stopped.
LONGEST_ABSENCE = 2
OWN_ORIGINS = 5
_STORED = ("player_id", "measure", "model", "is_default", "through_season", "season", "forecast", "low", "high")
FEWEST_SEASONS_TO_CORRELATE = 4
DETAILED_SOURCES = "Sackmann's or TennisMyLife's files"


@dataclass(frozen=True)
class Career:
    """A player as known at the end of the season `through`. `pools` has each measure that can be forecast."""

    player: Player
    through: int
    seasons: pd.DataFrame
    pools: dict[str, Pool]

    @property
    def title(self) -> str:
        return f"{self.player.name} after {self.through}, if still on tour"

    def history(self) -> pd.DataFrame:
        """The seasons that count, by measure."""
        careers = {name: pool.panel.career(self.player.player_id, self.through) for name, pool in self.pools.items()}
        return pd.DataFrame(careers).sort_index()

    def forecasts(self, models: Sequence[str] = ()) -> pd.DataFrame:
        """Without `models`, each measure is forecast by the one that rolling-origin errors choose."""
        _require_known(models, MODELS, "model")
        defaults = {name: pool.best_model(self.through) for name, pool in self.pools.items()}
        table = _each_that_fits(
            (name, model, partial(forecast_player, pool, model, self.player.player_id, self.through))
            for name, pool in self.pools.items()
            for model in models or [defaults[name]]
        )
        return table.assign(player=self.player.name, is_default=table["model"] == table["measure"].map(defaults))

    def errors(self, models: Sequence[str] = ()) -> pd.DataFrame:
        """This player's rolling-origin errors, over the forecasts that all the listed models could make."""
        _require_known(models, MODELS, "model")
        cases = _each_that_fits(
            (name, model, partial(self._rolling, pool, model))
            for (name, pool), model in product(self.pools.items(), models or MODELS)
        )
        rivals = cases.groupby(["measure", "through_season", "season"])["model"].transform("size")
        return scores(cases[rivals == cases.groupby("measure")["model"].transform("nunique")], ["measure", "model"])

    def stationarity(self) -> pd.DataFrame:
        from courtcast.modeling.outlook.careers import stationarity

        def tested(name: str) -> pd.DataFrame:
            return pd.DataFrame([{"measure": name} | stationarity(self.history()[name].dropna(), MEASURES[name])])

        return _each_that_fits((name, "the ADF test", partial(tested, name)) for name in self.pools)

    def correlations(self) -> pd.DataFrame:
        """Pearson's r between the measures. Empty cells have too few seasons."""
        return self.history().corr(min_periods=FEWEST_SEASONS_TO_CORRELATE).rename_axis("measure")

    def _rolling(self, pool: Pool, model: str) -> pd.DataFrame:
        pieces, reason = [], "it takes two seasons to check a forecast"
        for origin in pool.panel.career(self.player.player_id, self.through).index[-OWN_ORIGINS - 1 : -1]:
            try:
                pieces.append(forecast_player(pool, model, self.player.player_id, origin))
            except TooLittleHistoryError as error:
                reason = str(error)
        if not pieces:
            raise TooLittleHistoryError(reason)
        cases = pd.concat(pieces)
        return cases[cases["season"] <= self.through]


def load_career(
    connection: DuckDBPyConnection,
    name: str,
    measures: Sequence[str] = (),
    through: int | None = None,
    tour: str | None = None,
) -> Career:
    """`through` is by default the tour's last finished season. A measure that cannot be forecast is left out."""
    _require_known(measures, MEASURE_NAMES, "measure")
    player = find_player(connection, name, tour, through)
    return career_of(player, player_seasons(connection, player.tour), measures, through)


def career_of(
    player: Player, seasons: pd.DataFrame, measures: Sequence[str] = (), through: int | None = None
) -> Career:
    own = seasons[seasons["player_id"] == player.player_id]
    if own.empty:
        raise CourtcastError(f"{player.name} has played no tour-level, main-draw match, and outlooks rest on those.")
    through = _last_season(seasons, through)
    pools: dict[str, Pool] = {}
    obstacles: dict[str, list[str]] = {}
    for name in measures or MEASURE_NAMES:
        panel = Panel.of(seasons, MEASURES[name])
        if obstacle := _obstacle(player, panel, through):
            obstacles.setdefault(obstacle, []).append(name)
        else:
            pools[name] = Pool(panel)
    if not pools:
        raise CourtcastError(f"No outlook: {next(iter(obstacles))}.")
    for obstacle, names in obstacles.items():
        log.warning("No %s: %s.", ", ".join(names), obstacle)
    if own["age"].isna().all():
        log.warning("No birth date is known, so `age_curve` goes by form alone. %s give them.", DETAILED_SOURCES)
    return Career(player, through, own[own["season"] <= through], pools)


def _last_season(seasons: pd.DataFrame, through: int | None) -> int:
    finished = seasons.loc[seasons["is_finished"], "season"]
    if finished.empty:
        raise CourtcastError("The warehouse holds no finished season yet. Load earlier ones.")
    if through is None and len(finished) < len(seasons):
        log.info(
            "The %d season is unfinished, so it is forecast, and its results are not used.", seasons["season"].max()
        )
    if through is not None and not finished.min() <= through <= finished.max():
        raise CourtcastError(f"The finished seasons are {finished.min()} to {finished.max()}, not {through}.")
    return int(finished.max()) if through is None else through


def _obstacle(player: Player, panel: Panel, through: int) -> str | None:
    needs_statistics = panel.measure.needs_statistics
    if needs_statistics and panel.values.empty:
        return f"the warehouse lacks this tour's serve statistics, which {DETAILED_SOURCES} supply"
    career = panel.career(player.player_id, through)
    enough = f"{FEWEST_MATCHES} tour-level matches" + (" and enough serve statistics" if needs_statistics else "")
    if career.empty:
        return f"up to {through}, {player.name} has no season with {enough}"
    if through - (last := career.index[-1]) > LONGEST_ABSENCE:
        return f"{player.name}'s last season with {enough} was {last}. To forecast from then, give --through {last}"
    return None


def _each_that_fits(attempts: Iterable[tuple[str, str, Callable[[], pd.DataFrame]]]) -> pd.DataFrame:
    """Join the table of each measure and method, and say which had too little history."""
    pieces = []
    failures: dict[tuple[str, str], list[str]] = {}
    for measure, method, attempt in attempts:
        try:
            pieces.append(attempt())
        except TooLittleHistoryError as error:
            failures.setdefault((method, str(error)), []).append(measure)
    lines = [f"No {', '.join(names)} by {method}: {reason}." for (method, reason), names in failures.items()]
    if not pieces:
        raise CourtcastError("\n".join(lines))
    for line in lines:
        log.warning("%s", line)
    return pd.concat(pieces, ignore_index=True)


def _require_known(names: Sequence[str], known: Sequence[str], kind: str) -> None:
    if unknown := [name for name in names if name not in known]:
        raise CourtcastError(f"There is no outlook {kind} `{unknown[0]}`. There are: {', '.join(known)}.")


def player_seasons(connection: DuckDBPyConnection, tour: str) -> pd.DataFrame:
    if not has_table(connection, "analytics", "player_seasons"):
        raise CourtcastError("The warehouse has no players' seasons yet. Run `courtcast build`.")
    query = "from analytics.player_seasons where tour = ? order by player_id, season"
    return connection.execute(query, [tour]).df()


def store_outlook(connection: DuckDBPyConnection, forecasts: pd.DataFrame) -> int:
    """Keep them, and return the run's id."""
    run = runs.start_run(connection, "outlook", None, record_version(connection), {})
    append(connection, "store.player_forecasts", forecasts[list(_STORED)].assign(run_id=run.run_id))
    return run.run_id
