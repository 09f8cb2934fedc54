"""Knockout draws: reading them from files and past events, and keeping their forecasts."""
