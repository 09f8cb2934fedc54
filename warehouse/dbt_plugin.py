"""A dbt-duckdb plugin, through which a plain `dbt build` upgrades an older warehouse as any other writer does."""

from pathlib import Path

from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import format_version, set_up


class Plugin(BasePlugin):
    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        path = Path(self.creds.path if self.creds else "The warehouse")
        if format_version(conn, path):
            set_up(conn, path)
