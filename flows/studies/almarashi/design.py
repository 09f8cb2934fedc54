"""The study's series and models, and their forecasts in and out of sample."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.flows.studies.almarashi import published
from courtcast.modeling.outlook.arima import arima
from courtcast.modeling.outlook.careers import FEWEST_SEASONS, SERIES_MODELS, SeriesModel, fit_career, unbroken
from courtcast.modeling.outlook.measures import MEASURES
from courtcast.modeling.outlook.names import SEASONS_AHEAD
from courtcast.modeling.outlook.nnar import nnar
from courtcast.modeling.outlook.panel import Panel
from courtcast.modeling.outlook.pooled import BAND, Pool, TooLittleHistoryError
from courtcast.serving.outlooks import DETAILED_SOURCES, player_seasons
from courtcast.warehouse.database import scalar
from courtcast.warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")

TESTED_SEASONS = 5
PAPER_MODELS: dict[str, SeriesModel] = {
    **SERIES_MODELS,
    "arima": partial(arima, order=published.ARIMA_ORDER),
    "nnar": partial(nnar, shape=published.NNAR_SHAPE, decay=0),
}
# NNAR(8, 4) needs more than eight seasons before the first that is tested.
_FEWEST_PAPER_SEASONS = published.NNAR_SHAPE[0] + TESTED_SEASONS + 3


@dataclass(frozen=True)
class Subject:
    """One player's series of one measure, with every season kept, as in the paper."""

    player: str
    player_id: str
    career: pd.Series
    through: int
    pool: Pool
    models: Mapping[str, SeriesModel]

    @property
    def key(self) -> tuple[str, str]:
        return self.player, self.pool.panel.measure.name

    def in_sample(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Each model's fit to the whole series, and its forecasts of the coming seasons."""
        seasons = range(self.through + 1, self.through + SEASONS_AHEAD + 1)
        fits, ahead = [self._cases("naive", pd.DataFrame({"forecast": self.career.shift()}))], []
        for name, model in self.models.items():
            with suppress(TooLittleHistoryError):
                fitted, bands = fit_career(model, self.career, self.pool.panel.measure, seasons)
                fits.append(self._cases(name, fitted.to_frame("forecast")))
                ahead.append(self._cases(name, pd.DataFrame(bands, seasons, BAND)))
        return pd.concat(fits), pd.concat(ahead)

    def out_of_sample(self) -> Iterator[pd.DataFrame]:
        """Each of the last seasons, forecast from those before it. One that any model fails on is left out."""
        for season in self.career.index[FEWEST_SEASONS:][-TESTED_SEASONS:]:
            before = self.career.loc[: season - 1]
            if self.pool.panel.career(self.player_id, season - 1).empty:
                continue
            with suppress(TooLittleHistoryError):
                rows = {"naive": pd.DataFrame({"forecast": before.iloc[-1]}, [season])}
                for name, model in self.models.items():
                    _, bands = fit_career(model, before, self.pool.panel.measure, [season])
                    rows[name] = pd.DataFrame(bands, [season], BAND)
                bands = self.pool.forecast("age_curve", self.player_id, season - 1, [season])
                rows["age_curve"] = pd.DataFrame(bands, [season], BAND)
                yield pd.concat([self._cases(name, row) for name, row in rows.items()])

    def _cases(self, model: str, bands: pd.DataFrame) -> pd.DataFrame:
        cases = bands.reindex(columns=BAND).assign(actual=self.career, season=bands.index)
        return cases.assign(player=self.player, measure=self.key[1], model=model)


def subjects(connection: DuckDBPyConnection) -> tuple[list[Subject], bool]:
    """The series, and whether they are the paper's."""
    tour = scalar(connection, "select min(tour) from core.players")
    seasons = player_seasons(connection, tour)
    seasons = seasons[seasons["is_finished"]]
    named = seasons[
        seasons["player_name"].isin(published.PLAYERS)
        & seasons["season"].between(published.FIRST_SEASON, published.LAST_SEASON)
    ]
    if is_paper := (named.groupby("player_id").size() >= _FEWEST_PAPER_SEASONS).sum() == len(published.PLAYERS):
        chosen, through, models = named, published.LAST_SEASON, PAPER_MODELS
    else:
        log.warning("OTHER PLAYERS: the paper's careers are not in this warehouse, so those with most wins stand in.")
        wins = seasons.groupby("player_id")["wins"]
        best = wins.sum()[wins.size() > FEWEST_SEASONS].nlargest(len(published.PLAYERS)).index
        chosen, through, models = seasons[seasons["player_id"].isin(best)], None, dict(SERIES_MODELS)
    found = []
    for name in published.MEASURES if len(chosen) else ():
        whole, pool = Panel.of(chosen, MEASURES[name], keeps_thin_seasons=True), Pool(Panel.of(seasons, MEASURES[name]))
        if whole.values.empty:
            log.warning("No %s: serve statistics come from %s.", name, DETAILED_SOURCES)
        for player_id, player in chosen.groupby("player_id")["player_name"].first().items():
            career = whole.career(str(player_id), int(chosen["season"].max()))
            with suppress(TooLittleHistoryError):
                if len(unbroken(career, whole.measure)) > FEWEST_SEASONS:
                    found.append(Subject(player, str(player_id), career, through or career.index[-1], pool, models))
    if not found:
        raise CourtcastError(f"This study needs careers of more than {FEWEST_SEASONS} finished seasons.")
    return sorted(found, key=lambda subject: subject.player), bool(is_paper)
