"""Match-winner models, with scikit-learn's estimator interface."""
