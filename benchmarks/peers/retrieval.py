"""Each player's Elo and form features as of past matches, against Feast's DuckDB store.

Our side is the SQL that serves fixtures. Feast is asked for the states that this SQL's as-of joins look up, in the
same histories as Parquet files. The arithmetic on Feast's states is done afterwards, and is not timed.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import pandas as pd
import sqlglot
from duckdb import DuckDBPyConnection
from sqlglot import exp

from benchmarks.peers.comparison import Comparison, Peer, largest_difference
from benchmarks.peers.timing import timed
from courtcast.warehouse.database import scalar

ROWS = 100_000
MODELS = ("elo_features", "form_features")
_KEYS = ["match_id", "side"]


@dataclass(frozen=True)
class Lookup:
    """An as-of join: these columns of a history, as known strictly before `ticks_ago` ticks before the match."""

    alias: str
    history: str
    ticks_ago: int
    columns: list[str]


def compare(connection: DuckDBPyConnection, peer: Peer, folder: Path) -> Comparison:
    connection.execute(f"""
        create temporary table resolved_fixtures as
        select * from features.match_spine order by md5(match_id) limit {ROWS // 2}
    """)
    serving = scalar(connection, "select features_query from lineage.serving_queries")
    steps = serving.rpartition("select * from")[0]
    query = f"{steps} select * from served_{MODELS[0]} inner join served_{MODELS[1]} using (match_id, side)"
    features, ours = timed(lambda: connection.sql(query).df())

    served = {step.alias: step.this for step in sqlglot.parse_one(serving, dialect="duckdb").ctes}
    models = [served[f"served_{name}"] for name in MODELS]
    connection.execute(f"create temporary table served_match_sides as {steps} select * from served_match_sides")
    _export(connection, [lookup for model in models for lookup in _lookups(model)], folder)
    theirs = peer.run(folder)

    from_feast = pd.concat([_features_from(connection, model, folder) for model in models], axis="columns")
    features = features.set_index(_KEYS).sort_index()
    difference = largest_difference(*(side.astype(float).to_numpy() for side in (features, from_feast.sort_index())))
    return Comparison(f"{features.shape[1]} features as of {len(features):,} rows", ours, theirs, difference)


def _lookups(model: exp.Select) -> list[Lookup]:
    return [
        Lookup(
            join.this.alias,
            join.this.name.removeprefix("served_"),
            sum(int(number.name) for number in join.args["on"].find_all(exp.Literal)),
            sorted(
                {
                    column.name
                    for feature in model.selects
                    for column in feature.find_all(exp.Column)
                    if column.table == join.this.alias
                }
            ),
        )
        for join in model.args["joins"]
    ]


def _export(connection: DuckDBPyConnection, lookups: list[Lookup], folder: Path) -> None:
    """Feast needs timestamps, so a tick of our clock becomes a second."""
    (folder / "lookups.json").write_text(json.dumps([asdict(lookup) for lookup in lookups]))
    sides = "select match_id, side, player_id, to_timestamp(played_order) as event_timestamp from served_match_sides"
    connection.sql(sides).to_parquet(str(folder / "sides.parquet"))
    for history in {lookup.history for lookup in lookups}:
        states = f"select * exclude (known_order), to_timestamp(known_order) as known_at from history.{history}"
        connection.sql(states).to_parquet(str(folder / f"{history}.parquet"))


def _features_from(connection: DuckDBPyConnection, model: exp.Select, folder: Path) -> pd.DataFrame:
    """The model's own expressions, on the states that Feast found."""
    aliases = [lookup.alias for lookup in _lookups(model)]
    joins = " ".join(f"inner join read_parquet(?) as {alias} using (match_id, side)" for alias in aliases)
    columns = ", ".join(feature.sql("duckdb") for feature in model.selects)
    files = [str(folder / f"found_{alias}.parquet") for alias in aliases]
    return connection.execute(f"select {columns} from served_match_sides as sides {joins}", files).df().set_index(_KEYS)
