"""The views of `courtcast explain`: each is a table, and a way to draw it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd

from courtcast.modeling.estimators.catalogue import Model
from courtcast.modeling.estimators.elastic_net import ElasticNetLogit
from courtcast.modeling.estimators.spline_logit import SplineLogit
from courtcast.modeling.explanation.calibration import calibration_table
from courtcast.modeling.explanation.dependence import ice_curves, two_way_dependence
from courtcast.modeling.explanation.feature_groups import PLAYER_EFFECTS
from courtcast.modeling.explanation.importance import permutation_importance
from courtcast.modeling.explanation.reasons import reasons
from courtcast.serving.explanations.subjects import Subject
from courtcast.serving.figures.bars import draw_importance, draw_reasons
from courtcast.serving.figures.calibration import draw_calibration
from courtcast.serving.figures.effects import draw_dependence, draw_heat_map, draw_spline_effects
from courtcast.serving.figures.page import Page
from courtcast.serving.figures.paths import draw_paths
from courtcast.serving.forecasting import Forecasts
from courtcast.warehouse.errors import CourtcastError

DEFAULT_FEATURE_COUNT = 6


class NoSuchViewError(CourtcastError):
    """The view does not apply to this kind of model."""


@dataclass(frozen=True)
class View:
    title: str
    table: pd.DataFrame
    draw: Callable[[Page], None] | None = None


def match_view(forecasts: Forecasts) -> View:
    """The reasons behind a single forecast. `p_player1` runs from one half to the forecast."""
    rows, [model] = forecasts.rows, forecasts.models
    assert isinstance(model, Model)
    match = rows.matches.iloc[0]
    table = reasons(model.estimator, model.inputs(rows.features, rows.matches))
    return View(
        f"{match.model} gives {match.player1_name} {match.p_player1:.1%} against {match.player2_name}",
        table.assign(p_player1=0.5 + table["contribution"].cumsum()),
        partial(draw_reasons, table, match.player1_name),
    )


@dataclass(frozen=True)
class ModelViews:
    """`features` are those to vary in the dependence views; by default, the most important."""

    subject: Subject
    features: Sequence[str] = ()

    def importance(self) -> View:
        table = self._importance
        return View("Permutation importance", table, partial(draw_importance, {self.subject.name: table}))

    def dependence(self) -> View:
        features = self.features or self._leading(DEFAULT_FEATURE_COUNT)
        curves = [ice_curves(self.subject.estimator, self.subject.held_out, feature) for feature in features]
        table = pd.concat(
            pd.DataFrame({"feature": feature, "value": ice.index, "p_player1": ice.mean(axis=1)}).assign(
                ice_10=ice.quantile(0.1, axis=1), ice_90=ice.quantile(0.9, axis=1)
            )
            for feature, ice in zip(features, curves, strict=True)
        )
        return View("Partial dependence and ICE", table, partial(draw_dependence, curves))

    def heat_map(self) -> View:
        if len(features := self.features or self._leading(2)) != 2:
            raise NoSuchViewError("A heat map needs two of the model's features, as in --features elo,age.")
        surface = two_way_dependence(self.subject.estimator, self.subject.held_out, features[0], features[1])
        cells = surface.rename_axis(index=features[0], columns=features[1]).stack()
        table = pd.DataFrame({"p_player1": cells}).reset_index()
        return View("Two-way partial dependence", table, partial(draw_heat_map, surface))

    def calibration(self) -> View:
        subject = self.subject
        table = calibration_table(subject.player1_won, subject.estimator.predict_proba(subject.held_out)[:, 1])
        return View("Calibration", table, partial(draw_calibration, {subject.name: table}))

    def coefficients(self) -> View:
        return View("Coefficients", self.subject.estimator.coefficient_table())

    def splines(self) -> View:
        if not isinstance(estimator := self.subject.estimator, SplineLogit):
            raise NoSuchViewError(f"`{self.subject.name}` has no splines. Try --model spline_logit.")
        effects = estimator.effects()
        return View("Spline effects", effects, partial(draw_spline_effects, effects))

    def paths(self) -> View:
        if not isinstance(estimator := self.subject.estimator, ElasticNetLogit):
            raise NoSuchViewError(f"`{self.subject.name}` has no penalty path. Try --model lasso or elastic_net.")
        paths, curve = estimator.paths(), estimator.validation_curve()
        table = paths[paths["coefficient"] != 0].merge(curve, "right", on="penalty")
        return View("Coefficient paths", table, partial(draw_paths, paths, curve))

    @cached_property
    def _importance(self) -> pd.DataFrame:
        return permutation_importance(self.subject.estimator, self.subject.held_out, self.subject.player1_won)

    def _leading(self, count: int) -> list[str]:
        """The most important features among those that have values."""
        known = self.subject.held_out.notna().any()
        names = [name for name in self._importance["feature"] if name != PLAYER_EFFECTS]
        return [name for name in names if known.get(f"player1_{name}", known.get(name))][:count]
