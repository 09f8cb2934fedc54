"""The report: one HTML file that works offline."""

from flows.report.writing import refresh_report, write_report

__all__ = ["refresh_report", "write_report"]
