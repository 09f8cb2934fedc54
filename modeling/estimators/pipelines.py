"""Fitting a scikit-learn classifier to inputs that are imputed and scaled within the training rows."""

import warnings
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from courtcast.modeling.errors import ModelingError


def fitted_pipeline(classifier: BaseEstimator, inputs: NDArray, won: NDArray, folds: Callable[[], Any]) -> Pipeline:
    """A classifier without probabilities of its own gets them by Platt scaling, over `folds`."""
    step = clone(classifier)
    if step.get_params().get("random_state", 0) is None:
        step.set_params(random_state=0)
    if not hasattr(step, "predict_proba"):
        step = CalibratedClassifierCV(step, cv=folds(), ensemble=False)
    pipeline = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler(), step)
    try:
        with warnings.catch_warnings():
            # A cap on the iterations is a way to regularise, not a failure.
            warnings.simplefilter("ignore", ConvergenceWarning)
            return pipeline.fit(inputs, won.astype(int))
    except ValueError as error:
        raise ModelingError(f"{type(classifier).__name__} could not be fitted: {error}") from error
