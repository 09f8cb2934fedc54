"""The HTML report."""

from pathlib import Path

from courtcast.access import Warehouse


def write_report(warehouse: Warehouse = None, out: str | Path | None = None) -> Path:
    """Write the report, by default beside the warehouse, and return its path."""
    from flows import report
    from flows.settings import default_warehouse

    return report.write_report(warehouse or default_warehouse(), out)
