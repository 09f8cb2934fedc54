"""The general-purpose learners, each with the settings that its tuning tries."""

from collections.abc import Sequence
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.kernel_approximation import Nystroem
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from courtcast.modeling.estimators.any_classifier import AnyClassifier
from courtcast.modeling.estimators.boosting import BoostedTrees
from courtcast.modeling.estimators.inputs import COMPACT_FEATURES
from courtcast.modeling.estimators.tuning import Tuned


def _tuned(classifier: BaseEstimator, while_tuning: dict[str, Any] | None = None, **grid: Sequence[Any]) -> Tuned:
    settings = {f"classifier__{name}": values for name, values in grid.items()}
    return Tuned(AnyClassifier(classifier, COMPACT_FEATURES), COMPACT_FEATURES, settings, while_tuning)


# Leaf sizes are shares of the rows, so that a size tuned on the latest matches suits the whole window.
TREE = _tuned(DecisionTreeClassifier(criterion="log_loss", min_samples_leaf=0.02), max_depth=(2, 3, 4, 6))
RANDOM_FOREST = _tuned(
    RandomForestClassifier(150, max_samples=0.3),
    {"classifier__n_estimators": 25},
    max_features=(0.2, 0.4),
    min_samples_leaf=(0.002, 0.008),
)
# Early stopping would hold out rows at random, and so part matches from their mirror images.
GRADIENT_BOOSTING = _tuned(
    HistGradientBoostingClassifier(max_iter=80, learning_rate=0.07, max_bins=63, early_stopping=False),
    max_depth=(1, 2, 3),
)
TUNED_XGBOOST = Tuned(BoostedTrees(COMPACT_FEATURES), COMPACT_FEATURES, {"max_depth": (2, 4), "rounds": (60, 120)})
LINEAR_SVM = _tuned(LinearSVC(dual=False), {"calibration_folds": 2}, C=(0.001, 0.03, 1.0))
# The exact kernel's cost grows with the square of the matches; 100 landmarks stand in for it.
RADIAL_SVM = _tuned(
    make_pipeline(Nystroem(n_components=100, random_state=0), LinearSVC(dual=False, tol=1e-3)),
    {"calibration_folds": 2},
    nystroem__gamma=(0.005, 0.05),
    linearsvc__C=(0.1, 1.0),
)
NEURAL_NETWORK = _tuned(
    MLPClassifier(activation="logistic", solver="lbfgs", max_iter=60),
    hidden_layer_sizes=(3, 8),
    alpha=(1.0, 5.0),
)
