"""Buhamra (2025): three articles on forecasting men's Grand Slam matches, 2011-22."""

from courtcast.flows.studies.buhamra.articles import tables

__all__ = ["tables"]
