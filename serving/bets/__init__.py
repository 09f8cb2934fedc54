"""Betting on stored forecasts."""
