"""courtcast for programs and notebooks: frames and figures from a warehouse, which these calls only read.

Each call imports what it needs, so that importing the package costs nothing.
"""

from courtcast.figures import plot_calibration, plot_outlook, plot_ratings
from courtcast.forecasts import features, outlook, points, predict, simulate
from courtcast.queries import leaderboard, rating_history, ratings, sql
from courtcast.reports import write_report
from warehouse.errors import CourtcastError

__all__ = [
    "CourtcastError",
    "features",
    "leaderboard",
    "outlook",
    "plot_calibration",
    "plot_outlook",
    "plot_ratings",
    "points",
    "predict",
    "rating_history",
    "ratings",
    "simulate",
    "sql",
    "write_report",
]
