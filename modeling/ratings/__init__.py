"""Recurrences over time: ratings that each result updates."""
