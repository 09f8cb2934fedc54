"""From the names that a user gives, and the models of `courtcast.toml`, to models."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import invalidate_caches
from importlib.machinery import PathFinder
from pathlib import Path
from pkgutil import resolve_name

from sklearn.base import BaseEstimator, clone, is_classifier

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.anchored_logit import AnchoredLogit
from courtcast.modeling.estimators.any_classifier import AnyClassifier
from courtcast.modeling.estimators.base import MatchClassifier
from courtcast.modeling.estimators.catalogue import DEFAULT_MODELS, MODELS, ODDS, Model
from courtcast.modeling.estimators.inputs import PRICE_FEATURES
from courtcast.modeling.estimators.persistence import from_bytes
from courtcast.modeling.estimators.terms import factors_of
from courtcast.warehouse.artifacts import current_artifact
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import SETTINGS_FILE, ModelSettings, load_settings

TRIAL_MODELS = ("logistic", "xgboost", "fundamental")


def known_models() -> list[str]:
    return list(dict.fromkeys([*MODELS, *load_settings().models]))


def choose_models(names: Sequence[str], or_defaults: bool = True) -> dict[str, Model]:
    """The named models. No names means the default ones and all of the user's own."""
    own = load_settings().models
    known = known_models()
    if unknown := [name for name in names if name not in known]:
        raise CourtcastError(f"There is no model {unknown[0]!r}. Choose from {', '.join(known)}.")
    chosen = names or ([*DEFAULT_MODELS, *own] if or_defaults else [])
    return {name: _configured(name, own[name]) if name in own else MODELS[name] for name in chosen}


def with_trials(models: Mapping[str, Model], features: Sequence[str]) -> tuple[dict[str, Model], list[str]]:
    """Each model that learns, with and without the features; and the names of those without."""
    originals = [name for name, model in models.items() if model.estimator.learns]
    if not originals:
        raise CourtcastError("A feature can be tried only in a model that learns, such as logistic or xgboost.")
    pairs = dict(models)
    for name in originals:
        others = [feature for feature in models[name].estimator.features if feature not in features]
        pairs[name] = with_features(models[name], others) if others else models[name]
        pairs["+".join([name, *features])] = with_features(models[name], [*others, *features])
    return pairs, originals


def load_model(artifact: bytes) -> Model:
    """Beyond what our models and scikit-learn's need, only classes of the packages named in the settings are loaded."""
    packages = [_package_of(model.estimator) for model in load_settings().models.values() if model.estimator]
    # A released warehouse is read as it is until something writes to it.
    return from_bytes(current_artifact(artifact), tuple(packages))


def _package_of(estimator: str) -> str:
    """If it is in the project's folder, that joins the path: last, so that no file there hides a library."""
    package, folder = estimator.replace(":", ".").partition(".")[0], str(Path.cwd())
    invalidate_caches()
    if folder not in sys.path and PathFinder.find_spec(package, [folder]):
        sys.path.append(folder)
    return package


def _configured(name: str, settings: ModelSettings) -> Model:
    place = f"{SETTINGS_FILE}, model {name}"
    base = settings.base or name
    if bool(settings.estimator) == (base in MODELS) or (settings.estimator and settings.base):
        raise CourtcastError(f"{place}: give either `estimator` under a new name, or a `base` of {', '.join(MODELS)}.")
    try:
        if settings.estimator:
            _package_of(settings.estimator)
            kind = resolve_name(settings.estimator)
            if not (isinstance(kind, type) and issubclass(kind, BaseEstimator)) or not is_classifier(
                classifier := kind(**settings.params)
            ):
                raise CourtcastError(f"{place}: {settings.estimator} is not a scikit-learn classifier.")
            model = Model(AnyClassifier(classifier, MODELS["xgboost"].estimator.features))
        else:
            params = {key: _members(value) if key == "members" else value for key, value in settings.params.items()}
            model = replace(MODELS[base], estimator=clone(MODELS[base].estimator).set_params(**params))
        if settings.features or settings.add_features:
            model = with_features(model, [*(settings.features or model.estimator.features), *settings.add_features])
    except (ImportError, SyntaxError, NameError, AttributeError, TypeError, ValueError) as error:
        raise CourtcastError(f"{place}: {error}") from error
    return model


def _members(names: Sequence[str]) -> list[MatchClassifier]:
    """Members share the ensemble's features, which rules out formulas and models built around one forecast."""
    allowed = [
        name
        for name, model in MODELS.items()
        if model.required_input is None and model.estimator.learns and not isinstance(model.estimator, AnchoredLogit)
    ]
    if not names or any(name not in allowed for name in names):
        raise ModelingError(f"an ensemble's members are a list from {', '.join(allowed)}.")
    return [MODELS[name].estimator for name in names]


def with_features(model: Model, features: Sequence[str]) -> Model:
    uses_prices = any(
        name == "odds" or name.removesuffix("_diff").endswith(PRICE_FEATURES) for name in factors_of(features)
    )
    estimator = clone(model.estimator).set_params(features=tuple(map(str, features)))
    return Model(estimator, ODDS if uses_prices else model.required_input)
