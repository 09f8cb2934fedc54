"""Fitted models as bytes, in the skops format: unlike a pickle, it holds no code to run on loading."""

import zipfile
from importlib import import_module

import skops.io

from modeling.errors import ModelingError
from modeling.estimators.catalogue import Model

_TRUSTED_PACKAGES = ("modeling.estimators.", "sklearn.")
_PLAIN_DATA = ("numpy.dtype", "collections.OrderedDict")


def to_bytes(model: Model) -> bytes:
    return bytes(skops.io.dumps(model, compression=zipfile.ZIP_DEFLATED))


def from_bytes(artifact: bytes, also_trusted: tuple[str, ...] = ()) -> Model:
    """Load a model made of our classes, scikit-learn's, and those of the packages in `also_trusted`."""
    types = skops.io.get_untrusted_types(data=artifact)
    if refused := [name for name in types if not _is_trusted_class(name, also_trusted)]:
        raise ModelingError(f"A stored model was not loaded, because it refers to {', '.join(refused)}.")
    model: Model = skops.io.loads(artifact, trusted=types)
    return model


def _is_trusted_class(name: str, also_trusted: tuple[str, ...]) -> bool:
    module, _, attribute = name.rpartition(".")
    if name in _PLAIN_DATA:
        return True
    if not name.startswith(_TRUSTED_PACKAGES + tuple(f"{package}." for package in also_trusted)):
        return False
    found = getattr(import_module(module), attribute, None)
    # A module's own classes only, not functions or what it has imported from elsewhere.
    return isinstance(found, type) and found.__module__ == module
