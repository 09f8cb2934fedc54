"""The finished pieces of a study, kept beside the warehouse until the study is published."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import joblib
import pandas as pd


@dataclass(frozen=True)
class Checkpoints:
    """`inputs` identifies the data and features: once they change, no earlier piece is used."""

    folder: Path
    inputs: str

    def frame(self, recipe: object, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        """What an interrupted run computed from the same recipe, or else `compute()`."""
        path = self.folder / f"{joblib.hash((self.inputs, recipe))}.parquet"
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            # Renamed only when whole, so that an interruption leaves no half of a file to be trusted.
            unfinished = path.with_suffix(".part")
            compute().to_parquet(unfinished)
            unfinished.replace(path)
        return pd.read_parquet(path)

    def count(self) -> int:
        return len(list(self.folder.glob("*.parquet")))

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
