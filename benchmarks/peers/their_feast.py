"""Feast's side of `retrieval`."""

import json
import sys
from pathlib import Path
from typing import Any

import ibis
import pandas as pd
import pyarrow.parquet as pq
from feast import Entity, FeatureStore, FeatureView, Field, FileSource, RepoConfig, ValueType
from feast.type_map import pa_to_feast_value_type
from feast.types import FeastType, UnixTimestamp, from_value_type

from benchmarks.peers.timing import timed

Lookups = list[dict[str, Any]]


def feast_type(arrow_type: str) -> FeastType:
    return UnixTimestamp if arrow_type.startswith("date") else from_value_type(pa_to_feast_value_type(arrow_type))


def store_of(folder: Path, lookups: Lookups) -> FeatureStore:
    ibis.set_backend(ibis.duckdb.connect(autoinstall_known_extensions=False, temp_directory=str(folder / "spilled")))
    config = RepoConfig(
        project="tennis",
        provider="local",
        registry=str(folder / "registry.db"),
        offline_store={"type": "duckdb"},
        online_store={"type": "sqlite", "path": str(folder / "online.db")},
        repo_path=folder,
    )
    player = Entity(name="player", join_keys=["player_id"], value_type=ValueType.STRING)
    views = []
    for history in {lookup["history"] for lookup in lookups}:
        path = str(folder / f"{history}.parquet")
        schema = [
            Field(name=column.name, dtype=feast_type(str(column.type)))
            for column in pq.read_schema(path)
            if column.name != "known_at"
        ]
        source = FileSource(name=history, path=path, timestamp_field="known_at")
        views.append(FeatureView(name=history, entities=[player], schema=schema, source=source, online=False))
    store = FeatureStore(config=config)
    store.apply([player, *views])
    return store


def retrieve(store: FeatureStore, sides: pd.DataFrame, lookups: Lookups) -> dict[int, pd.DataFrame]:
    """One request for each moment, with every column that is wanted as of it."""
    wanted: dict[int, list[str]] = {}
    for lookup in lookups:
        wanted.setdefault(lookup["ticks_ago"], []).extend(f"{lookup['history']}:{name}" for name in lookup["columns"])
    found = {}
    for ticks_ago, features in wanted.items():
        # Feast includes the moment itself, so it is asked about the tick before.
        moments = sides.assign(event_timestamp=sides["event_timestamp"] - pd.Timedelta(seconds=ticks_ago + 1))
        found[ticks_ago] = store.get_historical_features(moments, features).to_df()
    return found


def main(folder: Path) -> None:
    lookups = json.loads((folder / "lookups.json").read_text())
    store, sides = store_of(folder, lookups), pd.read_parquet(folder / "sides.parquet")
    found, seconds = timed(lambda: retrieve(store, sides, lookups))
    seconds.save(folder)
    for lookup in lookups:
        found[lookup["ticks_ago"]].to_parquet(folder / f"found_{lookup['alias']}.parquet")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
