"""Gradient-boosted trees."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import xgboost
from numpy.typing import NDArray

from courtcast.modeling.estimators.base import MatchClassifier, Training
from courtcast.modeling.estimators.sides import opposed_and_shared


class BoostedTrees(MatchClassifier):
    """XGBoost on each pair's difference and sum, and on the features of the match."""

    def __init__(
        self,
        features: Sequence[str],
        rounds: int = 150,
        learning_rate: float = 0.07,
        max_depth: int = 4,
        min_child_weight: float = 30,
        max_matches: int = 50_000,
        seed: int = 0,
    ) -> None:
        self.features = features
        self.rounds = rounds
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.min_child_weight = min_child_weight
        self.max_matches = max_matches
        self.seed = seed

    def _fit(self, training: Training) -> None:
        recent = training.latest(self.max_matches)
        # One thread gives the same sums on every machine; folds run side by side instead.
        matrix = xgboost.QuantileDMatrix(opposed_and_shared(recent.features), recent.player1_won, max_bin=64, nthread=1)
        settings = {
            "objective": "binary:logistic",
            "base_score": 0.5,
            "eta": self.learning_rate,
            "max_depth": self.max_depth,
            "min_child_weight": min(self.min_child_weight, len(recent.features) / 40),
            "lambda": 20,
            "colsample_bytree": 0.5,
            "max_bin": 64,
            "seed": self.seed,
            "nthread": 1,
        }
        booster = xgboost.train(settings, matrix, self.rounds)
        # XGBoost's own format, which is plain data.
        self.trees_ = np.frombuffer(booster.save_raw("ubj"), np.uint8)

    def _probability(self, features: pd.DataFrame) -> NDArray:
        booster = xgboost.Booster({"nthread": 1}, model_file=bytearray(self.trees_.tobytes()))
        return np.asarray(booster.inplace_predict(opposed_and_shared(features)), np.float64)
