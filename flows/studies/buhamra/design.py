"""The thesis as a configuration: its matches, covariates, models, splits and bets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier

from courtcast.flows.backtests.backtesting import BacktestPlan
from courtcast.flows.backtests.subset_searching import Search
from courtcast.modeling.betting.strategy import Strategy
from courtcast.modeling.estimators.any_classifier import AnyClassifier
from courtcast.modeling.estimators.catalogue import MODELS, Model
from courtcast.modeling.splits import LEAVE_ONE_OUT
from courtcast.modeling.subset_search import Subset, subsets_of
from courtcast.serving.model_choice import with_features
from courtcast.warehouse.snapshots import MatchSelection

COVARIATES = {
    "Rank": "rank_diff",
    "Points": "points_diff",
    "Elo": "elo_diff",
    "Prob": "market_probability_diff",
    "Age": "age_diff",
    "Age.30": "age_30_diff",
    "Age.int": "age_int_diff",
}
BENCHMARK = "Benchmark"


def features_of(covariates: str) -> Subset:
    return tuple(COVARIATES[name] for name in covariates.split(", "))


def covariates_of(features: Sequence[str]) -> str:
    return ", ".join(name for name, feature in COVARIATES.items() if feature in features)


EVERY_SUBSET = subsets_of(list(COVARIATES.values()), features_of("Age, Age.30, Age.int"))
# The third article drops the odds and plain age, and never uses an age variable alone.
ENHANCED_SUBSETS = [
    subset
    for subset in EVERY_SUBSET
    if not set(subset) & set(features_of("Prob, Age")) and set(subset) & set(features_of("Rank, Points, Elo"))
]


def _on_every_covariate(name: str, **settings: Any) -> Model:
    model = with_features(MODELS[name], list(COVARIATES.values()))
    return replace(model, estimator=clone(model.estimator).set_params(**settings))


def forest(trees: int, sample_share: float) -> Model:
    """Not tuned: each split tries the square root of the covariates, the usual rule."""
    classifier = RandomForestClassifier(trees, max_samples=sample_share, min_samples_leaf=0.004)
    return Model(AnyClassifier(classifier, ("elo_diff",)))


# Every learner is tuned afresh in each of 82 folds, so the inner search is kept small.
_BRIEFLY = {"tuning_matches": 1500, "inner_folds": 3}
LEARNERS = {
    "Tree": _on_every_covariate("tree", **_BRIEFLY),
    "Random forest": with_features(forest(100, 0.2), list(COVARIATES.values())),
    "XGBoost": _on_every_covariate("tuned_xgboost", **_BRIEFLY),
    "Linear SVM": _on_every_covariate("linear_svm", **_BRIEFLY),
    "Radial SVM": _on_every_covariate("radial_svm", **_BRIEFLY, estimator__classifier__nystroem__n_components=30),
    "Neural network": _on_every_covariate("neural_network", **_BRIEFLY),
    "LASSO: general skills": _on_every_covariate("lasso", inner_folds=10),
    "LASSO: surface skills": _on_every_covariate("surface_lasso", inner_folds=10),
}
FAMILIES = {"Linear": MODELS["linear_logit"], "Spline": MODELS["spline_logit"], "Forest": forest(30, 0.15)}


@dataclass(frozen=True)
class Design:
    first_season: int = 2011
    # Held back from the cross-validation, and forecast by the expanding window.
    last_season: int = 2022
    window: int = 12
    learners: Mapping[str, Model] = field(default_factory=lambda: LEARNERS)
    every_subset: Sequence[Subset] = tuple(EVERY_SUBSET)
    enhanced_subsets: Sequence[Subset] = tuple(ENHANCED_SUBSETS)

    def leave_one_out(self) -> BacktestPlan:
        seasons = list(range(self.first_season, self.last_season))
        return BacktestPlan(LEAVE_ONE_OUT, seasons, matches=self._matches(self.last_season - 1))

    def expanding(self) -> BacktestPlan:
        return BacktestPlan("expanding-tournaments", [self.last_season], matches=self._matches(self.last_season))

    def rolling(self) -> BacktestPlan:
        seasons = list(range(self.first_season + self.window // 4, self.last_season + 1))
        return BacktestPlan("rolling-tournaments", seasons, window=self.window, matches=self._matches(self.last_season))

    def models(self, rows: Sequence[str]) -> dict[str, Model]:
        """The models behind the rows of a published table, such as `Spline: Rank, Prob`."""
        regressions = {
            row: with_features(FAMILIES[family], features_of(row.removeprefix(f"{family}: ")))
            for row in rows
            if (family := row.partition(":")[0]) in FAMILIES
        }
        known = {**regressions, **self.learners, BENCHMARK: MODELS["market"]}
        return {row: known[row] for row in rows if row in known}

    def searches(self, is_exhaustive: bool) -> dict[str, Search]:
        return {
            family: Search(model, self.every_subset if is_exhaustive and family != "Forest" else self.enhanced_subsets)
            for family, model in FAMILIES.items()
        }

    def _matches(self, last_season: int) -> MatchSelection:
        """The thesis keeps only matches that have every covariate."""
        return MatchSelection(("slam",), self.first_season, last_season, tuple(COVARIATES.values()))


def one_unit_at_bet365(model: str) -> Strategy:
    """On whichever side has a positive expected return."""
    return Strategy((model,), bookmaker="bet365", min_edge=0, min_odds_gap=0)
