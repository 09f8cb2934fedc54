"""From the names that a user gives to models."""

from collections.abc import Sequence

from modeling.estimators.catalogue import DEFAULT_MODELS, MODELS, Model
from warehouse.errors import CourtcastError


def choose_models(names: Sequence[str]) -> dict[str, Model]:
    """The named models, or the default ones."""
    if unknown := [name for name in names if name not in MODELS]:
        raise CourtcastError(f"There is no model {unknown[0]!r}. Choose from {', '.join(MODELS)}.")
    return {name: MODELS[name] for name in names or DEFAULT_MODELS}
