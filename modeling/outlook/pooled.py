"""The models that learn from every player of a tour: the naive forecast's intervals, and the age curve."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.outlook.names import POOLED_MODELS, SEASONS_AHEAD
from courtcast.modeling.outlook.panel import Panel

BAND = ("forecast", "low", "high")
QUANTILES = (0.5, 0.025, 0.975)
# A season's weight in a player's level halves each year.
YEARLY_DECAY = 0.5
TRAINING_SEASONS = 25
FEWEST_PAIRS = 60
CHOOSING_ORIGINS = 8
# Too few play outside these ages to shape the curve there.
AGES = (17, 36)

Cells = tuple[np.ndarray, np.ndarray]


class TooLittleHistoryError(ModelingError):
    pass


class Pool:
    """Forecasts from an origin use no later season, though the panel may hold some."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self._first_season = int(panel.values.columns[0])
        self._values = panel.measure.unbounded(panel.values.to_numpy(float))
        self._is_seen = np.isfinite(self._values)
        self._ages = panel.values.columns.to_numpy(float) - panel.births.to_numpy(float)[:, None]
        matches = np.nan_to_num(panel.matches.to_numpy(float))
        positions = np.arange(matches.shape[1])
        decay = np.triu(YEARLY_DECAY ** np.abs(positions - positions[:, None]))
        self._weights = np.maximum(matches @ decay, 1e-9)
        self._levels = (matches * np.nan_to_num(self._values)) @ decay / self._weights

    def forecast(self, model: str, player_id: str, through: int, seasons: Iterable[int]) -> np.ndarray:
        """A row of `BAND` for each season, from the player's last season that counts."""
        last = int(self.panel.career(player_id, through).index[-1])
        players = self.panel.values.index.get_indexer(pd.Index([player_id]))
        return np.vstack([self._bands(model, players, last, through, season - last) for season in seasons])

    def rolling(self, model: str, origins: Iterable[int], through: int) -> pd.DataFrame:
        """From each origin, the forecasts of everyone who played then and in a later season up to `through`."""
        pieces = []
        for origin in origins:
            start = origin - self._first_season
            for ahead in range(1, min(SEASONS_AHEAD, through - origin) + 1) if start >= 0 else ():
                players = np.flatnonzero(self._is_seen[:, start] & self._is_seen[:, start + ahead])
                try:
                    bands = self._bands(model, players, origin, origin, ahead)
                except TooLittleHistoryError:
                    continue
                actual = self.panel.values.to_numpy()[players, start + ahead]
                keys = np.broadcast_arrays(players, origin, origin + ahead)
                pieces.append(np.column_stack([*keys, actual, bands]))
        columns = ["player_id", "through_season", "season", "actual", *BAND]
        cases = pd.DataFrame(np.vstack([np.empty((0, len(columns))), *pieces]), columns=columns)
        cases = cases.astype(dict.fromkeys(columns[:3], int))
        return cases.assign(player_id=self.panel.values.index[cases["player_id"]], model=model)

    def best_model(self, through: int) -> str:
        """The lower mean absolute error from the latest origins. Without evidence, the naive forecast stands."""
        errors = {}
        for model in POOLED_MODELS:
            cases = self.rolling(model, range(through - CHOOSING_ORIGINS, through), through)
            errors[model] = (cases["actual"] - cases["forecast"]).abs().mean() if len(cases) else np.inf
        return min(errors, key=errors.__getitem__)

    def _bands(self, model: str, players: np.ndarray, last: int, through: int, ahead: int) -> np.ndarray:
        cells = (players, np.full(len(players), last - self._first_season))
        pairs, step = self._pairs(through, ahead)
        later = self._values[pairs[0], pairs[1] + step]
        # Beyond the longest step that the data show, errors grow as a random walk's do.
        widening = np.sqrt(ahead / step)
        if model == "naive":
            reach = np.quantile(np.abs(later - self._values[pairs]), QUANTILES[2] - QUANTILES[1]) * widening
            return self.panel.measure.bounded(self._values[cells][:, None] + np.array([0, -reach, reach]))
        bands = np.empty((len(players), len(BAND)))
        is_dated = np.isfinite(self._ages[pairs])
        uses_age = np.isfinite(self._ages[cells]) & (is_dated.sum() >= FEWEST_PAIRS)
        for terms, asked, taught in ((self._with_age, uses_age, is_dated), (self._form, ~uses_age, slice(None))):
            if asked.any():
                training, wanted = (pairs[0][taught], pairs[1][taught]), (cells[0][asked], cells[1][asked])
                bands[asked] = self._regress(terms, training, later[taught], wanted, widening)
        return self.panel.measure.bounded(bands)

    def _pairs(self, through: int, ahead: int) -> tuple[Cells, int]:
        """Pairs of one player's seasons, `ahead` years apart. With too few of those, the step is shortened."""
        end = through - self._first_season + 1
        start = max(end - TRAINING_SEASONS, 0)
        is_seen = self._is_seen[:, start:end]
        for step in range(ahead, 0, -1):
            players, columns = np.nonzero(is_seen[:, :-step] & is_seen[:, step:])
            if len(players) >= FEWEST_PAIRS:
                return (players, columns + start), step
        raise TooLittleHistoryError(
            f"fewer than {FEWEST_PAIRS} pairs of seasons up to {through} show how players change: load earlier seasons"
        )

    def _regress(
        self, terms: Callable[[Cells], np.ndarray], training: Cells, later: np.ndarray, wanted: Cells, widening: float
    ) -> np.ndarray:
        """Least squares for the centre and for the errors' size, then the quantiles of the scaled errors."""
        design = terms(training)
        slopes = np.linalg.lstsq(design, later)[0]
        errors = later - design @ slopes
        size_slopes = np.linalg.lstsq(self._standing(training), np.abs(errors))[0]

        def size(cells: Cells) -> np.ndarray:
            return np.maximum(self._standing(cells) @ size_slopes, np.abs(errors).mean() / 2 + 1e-9)

        quantiles = np.quantile(errors / size(training), QUANTILES)
        return (terms(wanted) @ slopes)[:, None] + widening * size(wanted)[:, None] * quantiles

    def _standing(self, cells: Cells) -> np.ndarray:
        return np.column_stack([np.ones(len(cells[0])), self._levels[cells], self._weights[cells] ** -0.5])

    def _form(self, cells: Cells) -> np.ndarray:
        """A level that rests on few matches is drawn further towards the tour's."""
        standing = self._standing(cells)
        return np.column_stack([standing, standing[:, 1] * standing[:, 2], self._values[cells]])

    def _with_age(self, cells: Cells) -> np.ndarray:
        age = np.clip(self._ages[cells], *AGES) - np.mean(AGES)
        return np.column_stack([self._form(cells), age, age**2])
