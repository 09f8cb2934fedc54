"""Fitted models as bytes, in the skops format: unlike a pickle, it holds no code to run on loading."""

import zipfile
from importlib import import_module

import skops.io

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.catalogue import Model

_OUR_PACKAGE = "courtcast.modeling.estimators"
# What scikit-learn's classifiers hold once fitted, beyond the estimators that skops itself trusts.
_FITTED_PARTS = {
    "collections": ["OrderedDict"],
    "numpy": ["dtype"],
    "sklearn.calibration": ["_CalibratedClassifier", "_SigmoidCalibration", "_TemperatureScaling"],
    "sklearn.ensemble._hist_gradient_boosting.predictor": ["TreePredictor"],
    "sklearn.gaussian_process._gpc": ["_BinaryGaussianProcessClassifierLaplace"],
    "sklearn.gaussian_process.kernels": ["ConstantKernel", "Product", "RBF"],
    "sklearn.metrics._dist_metrics": [
        f"{metric}Distance{bits}"
        for metric in ("BrayCurtis", "Canberra", "Chebyshev", "Euclidean", "Hamming", "Manhattan", "Minkowski")
        for bits in (32, 64)
    ],
    "sklearn.neighbors._ball_tree": ["BallTree"],
    "sklearn.neighbors._kd_tree": ["KDTree"],
    "sklearn.neural_network._stochastic_optimizers": ["AdamOptimizer", "SGDOptimizer"],
    "sklearn.tree._tree": ["Tree"],
}


def to_bytes(model: Model) -> bytes:
    return bytes(skops.io.dumps(model, compression=zipfile.ZIP_DEFLATED))


def from_bytes(artifact: bytes, also_trusted: tuple[str, ...] = ()) -> Model:
    """Load a model made of our classes, scikit-learn's fitted parts, and classes of the packages in `also_trusted`."""
    types = skops.io.get_untrusted_types(data=artifact)
    if refused := [name for name in types if not _is_trusted_class(name, also_trusted)]:
        raise ModelingError(f"A stored model was not loaded, because it refers to {', '.join(refused)}.")
    model: Model = skops.io.loads(artifact, trusted=types)
    return model


def _is_trusted_class(name: str, also_trusted: tuple[str, ...]) -> bool:
    module, _, attribute = name.rpartition(".")
    if attribute in _FITTED_PARTS.get(module, ()):
        return True
    # Naming one of scikit-learn's classifiers does not open the whole library.
    if not name.startswith(tuple(f"{package}." for package in {_OUR_PACKAGE, *also_trusted} - {"sklearn"})):
        return False
    found = getattr(import_module(module), attribute, None)
    # A module's own classes only, not functions or what it has imported from elsewhere.
    return isinstance(found, type) and found.__module__ == module
