"""Looking up the names in typed results before they are linked, and in bets once the players are built."""

import logging

from duckdb import DuckDBPyConnection

from courtcast import serving
from courtcast.flows.builds.dbt_build import NAMES, Dbt
from courtcast.warehouse import typed_rows
from courtcast.warehouse.database import scalar

log = logging.getLogger("courtcast")


def read_typed_files(connection: DuckDBPyConnection, tells_of_bets: bool = True) -> None:
    """By the players and events of the last build, if there is one."""
    if not typed_rows.can_be_read(connection):
        return
    typed_rows.hold_new_rows(connection)
    if typed_rows.has_held_rows(connection):
        serving.read_results(connection, serving.Resolver(connection))
    read_bets(connection, tells_of_bets)


def read_bets(connection: DuckDBPyConnection, tells: bool) -> None:
    connection.execute("delete from store.placed_bets")
    if scalar(connection, "select count(*) from raw.files where source = 'bets'"):
        serving.read_bets(connection, resolver := serving.Resolver(connection))
        if tells:
            resolver.tell()


def read_before_linking(dbt: Dbt) -> None:
    """In a new warehouse, the other files must be linked first, to know whom a typed name could mean."""
    connection = dbt.draft.connection
    typed_rows.hold_new_rows(connection)
    if not typed_rows.has_held_rows(connection):
        return
    if not typed_rows.can_be_read(connection):
        typed_rows.release_if_alone(connection)
        if not typed_rows.has_held_rows(connection):
            return
        log.info("Finding the players and events that typed results may name")
        dbt.build(NAMES)
    serving.read_results(dbt.draft.connection, serving.Resolver(dbt.draft.connection))
