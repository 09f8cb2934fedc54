"""The words that a shell is offered. Each press of Tab starts courtcast, so these import little."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import click

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import load_settings

Completer = Callable[[click.Context, click.Parameter, str], list[str]]

# As in `courtcast.modeling.estimators.catalogue`, which takes a second to import.
MODEL_NAMES = (
    *("rank", "elo", "market", "market_power", "market_shin", "market_recalibrated", "logistic", "xgboost"),
    *("fundamental", "informed", "blend", "markov", "favourite", "linear_logit", "spline_logit", "lasso"),
    *("surface_lasso", "elastic_net", "tree", "random_forest", "gradient_boosting", "tuned_xgboost", "linear_svm"),
    *("radial_svm", "neural_network", "ensemble"),
)


def offering(words: Iterable[str]) -> Completer:
    """Completes a word, or the last of several with commas between them."""

    def complete(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
        before, comma, last = typed.rpartition(",")
        return [before + comma + word for word in words if word.startswith(last) and word not in before.split(",")]

    return complete


def offering_models(*others: str) -> Completer:
    def complete(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
        names = [*MODEL_NAMES, *others]
        with suppress(CourtcastError):
            names += load_settings().models
        return offering(dict.fromkeys(names))(context, option, typed)

    return complete
