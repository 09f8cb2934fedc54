"""Writes a table as a file that is marked as simulated and has the same bytes every time."""

from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import xlsxwriter


def write_csv(table: pd.DataFrame, path: Path, separator: str = ",", encoding: str = "utf-8") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    _marked(table).to_csv(path, index=False, sep=separator, encoding=encoding, lineterminator="\n")


def write_workbook(table: pd.DataFrame, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    table = _marked(table)
    with xlsxwriter.Workbook(path, {"in_memory": True, "default_date_format": "dd/mm/yyyy"}) as workbook:
        # The creation time would otherwise be the clock's.
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        sheet = workbook.add_worksheet(path.stem)
        sheet.write_row(0, 0, table.columns)
        for row, cells in enumerate(np.where(table.isna(), np.array(None), table.astype(object)), start=1):
            sheet.write_row(row, 0, cells)


def _marked(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(simulated="yes")
