"""The finished pieces of a study, kept beside the warehouse until the study is published."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import joblib
import pandas as pd


@dataclass(frozen=True)
class Checkpoints:
    """`inputs` identifies the data and features: once they change, no earlier piece is used."""

    folder: Path
    inputs: str

    def has(self, recipe: object) -> bool:
        return self._path(recipe).exists()

    def save(self, recipe: object, frame: pd.DataFrame) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        # Renamed only when whole, so that an interruption leaves no half of a file to be trusted.
        unfinished = self._path(recipe).with_suffix(".part")
        frame.to_parquet(unfinished)
        unfinished.replace(self._path(recipe))

    def load(self, recipe: object) -> pd.DataFrame:
        return pd.read_parquet(self._path(recipe))

    def count(self) -> int:
        return len(list(self.folder.glob("*.parquet")))

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _path(self, recipe: object) -> Path:
        return self.folder / f"{joblib.hash((self.inputs, recipe))}.parquet"
