"""A retrain that kills its own process at a chosen line. It runs in a child, forked with the imports done."""

import os
import signal
import sys

from courtcast.flows.retrains.retraining import retrain

FILES = ("retraining.py", "training.py", "feature_states.py", "snapshots.py", "publishing.py")


def run(warehouse, fatal_line, lines_run):
    def trace(frame, event, argument):
        if not frame.f_code.co_filename.endswith(FILES) or frame.f_code.co_name.startswith("<"):
            return None
        lines_run.value += event == "line"
        if lines_run.value == fatal_line:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    os.chdir(warehouse.parent)
    sys.settrace(trace)
    retrain(warehouse)
