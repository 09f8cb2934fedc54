"""Fitted models as bytes, in the skops format: unlike a pickle, it holds no code to run on loading."""

import zipfile
from importlib import import_module

import skops.io

from modeling.errors import ModelingError
from modeling.estimators.base import MatchClassifier

_TRUSTED_PACKAGES = ("modeling.estimators.", "sklearn.")


def to_bytes(estimator: MatchClassifier) -> bytes:
    return bytes(skops.io.dumps(estimator, compression=zipfile.ZIP_DEFLATED))


def from_bytes(artifact: bytes, also_trusted: tuple[str, ...] = ()) -> MatchClassifier:
    """Load a model made of our classes, scikit-learn's, and those named in `also_trusted`."""
    types = skops.io.get_untrusted_types(data=artifact)
    if refused := [name for name in types if name not in also_trusted and not _is_trusted_class(name)]:
        raise ModelingError(f"A stored model was not loaded, because it refers to {', '.join(refused)}.")
    estimator: MatchClassifier = skops.io.loads(artifact, trusted=types)
    return estimator


def _is_trusted_class(name: str) -> bool:
    module, _, attribute = name.rpartition(".")
    if not name.startswith(_TRUSTED_PACKAGES):
        return False
    found = getattr(import_module(module), attribute, None)
    # A module's own classes only, not functions or what it has imported from elsewhere.
    return isinstance(found, type) and found.__module__ == module
