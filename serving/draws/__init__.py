"""Forecasting a whole knockout draw. `simulating` has the functions to call."""
