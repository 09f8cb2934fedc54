"""The models that users can name, and what each needs."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import pandas as pd
from numpy.typing import NDArray

from courtcast.modeling.estimators import learners
from courtcast.modeling.estimators.anchored_logit import AnchoredLogit
from courtcast.modeling.estimators.base import Logit, MatchClassifier
from courtcast.modeling.estimators.boosting import BoostedTrees
from courtcast.modeling.estimators.elastic_net import ElasticNetLogit
from courtcast.modeling.estimators.ensemble import Ensemble
from courtcast.modeling.estimators.favourite import Favourite
from courtcast.modeling.estimators.forecaster import Forecaster, LinearForm
from courtcast.modeling.estimators.formulas import EloFormula, MarketPrice
from courtcast.modeling.estimators.inputs import (
    COMPACT_FEATURES,
    CONTEXT_TERMS,
    INFORMED_TERMS,
    PLAYER_FEATURES,
    PRICE_TERMS,
    SETTING_FEATURES,
)
from courtcast.modeling.estimators.linear_logit import LinearLogit
from courtcast.modeling.estimators.logistic import Logistic
from courtcast.modeling.estimators.markov import Markov
from courtcast.modeling.estimators.player_lasso import PlayerLasso
from courtcast.modeling.estimators.sides import columns_of
from courtcast.modeling.estimators.spline_logit import SplineLogit


@dataclass(frozen=True)
class RequiredInput:
    """An input that only some sources give. With `in_every_match`, a match without it gets no forecast."""

    column: str
    remedy: str
    in_every_match: bool


@dataclass(frozen=True)
class Model(Forecaster):
    estimator: MatchClassifier
    required_input: RequiredInput | None = None

    @property
    def required_column(self) -> str | None:
        return self.required_input.column if self.required_input and self.required_input.in_every_match else None

    @property
    def remedy(self) -> str | None:
        return self.required_input.remedy if self.required_input else None

    @property
    def reads_players(self) -> bool:
        return self.estimator.reads_players

    def linear_form(self) -> LinearForm | None:
        """The fitted model as plain numbers, if it is a logit of the features alone."""
        if not isinstance(fitted := self.estimator, Logit) or self.reads_players:
            return None
        return LinearForm(list(fitted.features), fitted.coef_.tolist(), fitted.columns_, self.required_column)

    def _chances(self, features: pd.DataFrame) -> NDArray:
        return self.estimator.predict_proba(features)[:, 1]

    def columns_read(self, available: Collection[str]) -> list[str]:
        """Every column that fitting and forecasting read. A mistyped feature is refused."""
        return columns_of(
            [*self.estimator.inputs(), *([self.required_input.column] if self.required_input else [])], available
        )

    def has_inputs(self, features: pd.DataFrame) -> bool:
        return self.required_input is None or bool(features[self.required_input.column].notna().any())


RANKS = RequiredInput("player1_rank", "ranks, which tennis-data, Sackmann or TennisMyLife files supply", False)
ODDS = RequiredInput("player1_market_probability", "odds, which tennis-data or Valuebetennis files supply", True)
PAST_ODDS = replace(ODDS, in_every_match=False)

_CORRECTIONS = tuple(term for group in CONTEXT_TERMS.values() for term in group)

MODELS = {
    "rank": Model(Logistic(("log_rank",)), RANKS),
    "elo": Model(EloFormula()),
    "market": Model(MarketPrice(), ODDS),
    "market_power": Model(MarketPrice("power"), ODDS),
    "market_shin": Model(MarketPrice("shin"), ODDS),
    "market_recalibrated": Model(AnchoredLogit(PRICE_TERMS, scale_half_life=None), ODDS),
    "logistic": Model(Logistic(PLAYER_FEATURES)),
    "xgboost": Model(BoostedTrees(PLAYER_FEATURES + SETTING_FEATURES)),
    "fundamental": Model(AnchoredLogit(("log_odds_diff", *_CORRECTIONS))),
    "informed": Model(
        AnchoredLogit(("informed_log_odds_diff", "log_odds_diff", *INFORMED_TERMS, *_CORRECTIONS), anchors=2), PAST_ODDS
    ),
    "blend": Model(
        AnchoredLogit(
            (PRICE_TERMS[0], "informed_log_odds_diff", *PRICE_TERMS[1:], *_CORRECTIONS),
            anchors=2,
            penalty=2000.0,
            scale_half_life=None,
        ),
        ODDS,
    ),
    "markov": Model(Markov()),
    "favourite": Model(Favourite(), RANKS),
    "linear_logit": Model(LinearLogit(COMPACT_FEATURES)),
    "spline_logit": Model(SplineLogit(COMPACT_FEATURES)),
    "lasso": Model(PlayerLasso(COMPACT_FEATURES)),
    "surface_lasso": Model(PlayerLasso(COMPACT_FEATURES, effects="surface")),
    "elastic_net": Model(ElasticNetLogit(COMPACT_FEATURES)),
    "tree": Model(learners.TREE),
    "random_forest": Model(learners.RANDOM_FOREST),
    "gradient_boosting": Model(learners.GRADIENT_BOOSTING),
    "tuned_xgboost": Model(learners.TUNED_XGBOOST),
    "linear_svm": Model(learners.LINEAR_SVM),
    "radial_svm": Model(learners.RADIAL_SVM),
    "neural_network": Model(learners.NEURAL_NETWORK),
    "ensemble": Model(
        Ensemble((SplineLogit(COMPACT_FEATURES), learners.TUNED_XGBOOST, learners.NEURAL_NETWORK), COMPACT_FEATURES)
    ),
}
DEFAULT_MODELS = ("rank", "elo", "market", "logistic", "xgboost", "fundamental", "informed", "blend")
