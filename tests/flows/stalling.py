"""A user's model that stops in the middle of one fit, on whichever worker takes the file that $STALL_TICKET names."""

import os
import time
from pathlib import Path

from sklearn.linear_model import LogisticRegression


class StallingRegression(LogisticRegression):
    def fit(self, X, y, sample_weight=None):
        ticket = Path(os.environ.get("STALL_TICKET", "no ticket"))
        try:
            ticket.rename(ticket.with_name(f"stalled-{os.getpid()}"))
        except FileNotFoundError:
            return super().fit(X, y, sample_weight)
        time.sleep(3600)
        raise AssertionError("The worker was to be killed.")
