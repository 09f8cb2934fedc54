"""The long jobs, as Prefect flows and their tasks. `__init__.pyi` lists them; each is imported when first used."""

import os

import lazy_loader

# Prefect reads these when it is imported.
os.environ.setdefault("DO_NOT_TRACK", "1")
os.environ.setdefault("PREFECT_SERVER_ANALYTICS_ENABLED", "false")
os.environ.setdefault("PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false")

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
