"""Forecasting the folds of a split, here or on a cluster."""
