"""The models that users can name, and what each needs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from modeling.estimators.base import MatchClassifier
from modeling.estimators.boosting import BoostedTrees
from modeling.estimators.formulas import EloFormula, MarketPrice
from modeling.estimators.logistic import Logistic


@dataclass(frozen=True)
class Need:
    """An input that only some sources give. With `in_every_match`, a match without it gets no forecast."""

    column: str
    remedy: str
    in_every_match: bool


@dataclass(frozen=True)
class Model:
    estimator: MatchClassifier
    need: Need | None = None

    def covers(self, features: pd.DataFrame) -> NDArray:
        """Which of the matches the model can learn from or forecast."""
        if self.need is None or not self.need.in_every_match:
            return np.ones(len(features), bool)
        return features[self.need.column].notna().to_numpy()

    def forecast(self, features: pd.DataFrame) -> NDArray:
        """The fitted model's chance that player 1 wins, or NaN where it lacks an input that it needs."""
        covered = self.covers(features)
        probability = np.full(len(features), np.nan)
        if covered.any():
            probability[covered] = self.estimator.predict_proba(features[covered])[:, 1]
        return probability

    def has_inputs(self, features: pd.DataFrame) -> bool:
        return self.need is None or bool(features[self.need.column].notna().any())


RANKS = Need("player1_rank", "ranks, which tennis-data, Sackmann or TennisMyLife files supply", False)
ODDS = Need("player1_market_probability", "odds, which tennis-data or Valuebetennis files supply", True)

PLAYER_FEATURES = (
    *("elo", "surface_elo", "weighted_elo", "log_rank", "log_points", "log_best_rank"),
    *("rank_momentum", "rank_change", "age", "age_30", "age_int", "is_left_handed", "is_home"),
    *("is_qualifier", "is_wild_card", "is_on_best_surface", "surface_edge", "is_new_surface"),
    *("head_to_head_diff", "head_to_head_games_diff", "log_career_matches", "log_year_series"),
    *("recent_win_rate", "year_win_rate", "year_game_share", "log_rest_days", "has_last_retired"),
    *("matches_7_days", "matches_35_days", "matches_365_days", "games_7_days", "last_round_games"),
    *("serve_rate", "return_rate", "ace_rate", "double_fault_rate"),
)
SETTING_FEATURES = ("series", "round_order", "best_of", "is_clay", "is_grass", "is_indoor")
PRICE_FEATURES = ("odds", "odds_spread", "market_probability")

MODELS = {
    "rank": Model(Logistic(("log_rank",)), RANKS),
    "elo": Model(EloFormula()),
    "market": Model(MarketPrice(), ODDS),
    "logistic": Model(Logistic(PLAYER_FEATURES)),
    "xgboost": Model(BoostedTrees(PLAYER_FEATURES + SETTING_FEATURES)),
}
DEFAULT_MODELS = ("rank", "elo", "market", "logistic", "xgboost")
# `predict` takes the first of these that is trained and has its inputs.
BEST_FIRST = ("market", "xgboost", "logistic", "elo", "rank")
