"""Forecasts of a player's coming seasons: yearly series in, medians and 95% intervals out."""
