"""The `raw` schema: a table of text for each layout, and the record of where its rows came from."""

from duckdb import DuckDBPyConnection

from courtcast.warehouse.sources.layouts import LAYOUTS_BY_NAME

_FILE_TABLES = """
create schema if not exists raw;

create table if not exists raw.files (
    file_id integer, path varchar, sheet varchar, label varchar, layout varchar, source varchar,
    tour varchar, sha256 varchar, date_order varchar, is_simulated boolean, row_count integer,
    modified_at timestamp, loaded_at timestamp, column_mapping varchar, is_carried boolean, encoding varchar
);

-- Every path at which a file's content was seen. Identical copies share one file_id.
create table if not exists raw.file_paths (
    file_id integer, path varchar, label varchar, states_tour boolean, stated_date_order varchar,
    modified_at timestamp, stated_encoding varchar
);

create table if not exists raw.unreadable_lines (file_id integer, line integer, text varchar, reason varchar);
"""


def create_raw_tables(connection: DuckDBPyConnection) -> None:
    """Create whichever tables are missing."""
    connection.execute(_FILE_TABLES)
    for layout in LAYOUTS_BY_NAME.values():
        columns = ", ".join(f'"{name}" varchar' for name in layout.columns)
        connection.execute(
            f"create table if not exists raw.{layout.name} "
            f"(file_id integer, line integer, {columns}, other_cells map(varchar, varchar))"
        )
