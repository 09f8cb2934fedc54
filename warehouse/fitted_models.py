"""Fitted models and their metadata."""

from dataclasses import astuple, dataclass, fields
from datetime import date

from duckdb import DuckDBPyConnection


@dataclass(frozen=True)
class FittedModel:
    """`verdict` says why the model was promoted or not. Only a promoted model keeps its `artifact`."""

    run_id: int
    model: str
    tour: str
    snapshot_id: str
    trained_through: date
    training_matches: int
    feature_version: str
    features: list[str]
    is_promoted: bool
    verdict: str
    artifact: bytes | None


def save_model(connection: DuckDBPyConnection, model: FittedModel) -> None:
    slots = ", ".join("?" for _ in fields(model))
    connection.execute(f"insert into store.models values ({slots})", list(astuple(model)))
