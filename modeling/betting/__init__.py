"""Betting on forecasts: which bets, at what stakes, how they are settled, and what the returns are worth."""
