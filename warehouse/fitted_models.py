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
    inputs_version: str
    is_promoted: bool
    verdict: str
    artifact: bytes | None
    linear_form: str | None = None
    required_column: str | None = None


def save_model(connection: DuckDBPyConnection, model: FittedModel) -> None:
    slots = ", ".join("?" for _ in fields(model))
    connection.execute(f"insert into store.models values ({slots})", list(astuple(model)))


def promoted_models(connection: DuckDBPyConnection, tour: str) -> dict[str, FittedModel]:
    """The model that serves under each name."""
    rows = connection.execute(
        """
        select * from store.models where tour = $tour and is_promoted and (model, run_id) in (
            select (model, max(run_id)) from store.models where tour = $tour and is_promoted group by model
        )
        """,
        {"tour": tour},
    ).fetchall()
    return {model.model: model for model in (FittedModel(*row) for row in rows)}
