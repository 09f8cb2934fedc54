"""Figures with a bar for each feature."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from courtcast.serving.figures.page import BLUE, GREY, ORANGE, Page

MOST_BARS = 15
_SIZE = (6.5, 4.5)


def draw_importance(tables: Mapping[str, pd.DataFrame], page: Page) -> None:
    """A panel for each model's `permutation_importance`."""
    with page.panels(len(tables), _SIZE) as panels:
        for axes, (model, table) in zip(panels, tables.items(), strict=True):
            top = table.head(MOST_BARS)
            _bars(axes, top["feature"], top["importance"], top["std_error"].fillna(0))
            axes.set(title=model if len(tables) > 1 else "", xlabel="Rise in log-loss when shuffled")


def draw_reasons(table: pd.DataFrame, player1: str, page: Page) -> None:
    """One match's `reasons`. The smallest share a bar, so that the bars still add up."""
    shares = table.set_index("feature")["contribution"] * 100
    if len(shares) > MOST_BARS:
        rest = shares.iloc[MOST_BARS - 1 :]
        shares = pd.concat([shares.iloc[: MOST_BARS - 1], pd.Series({f"{len(rest)} others": rest.sum()})])
    with page.panels(1, _SIZE) as [axes]:
        _bars(axes, shares.index.to_series(), shares)
        axes.set_xlabel(f"Percentage points for {player1}")


def _bars(axes: Axes, names: pd.Series, values: pd.Series, errors: pd.Series | None = None) -> None:
    axes.barh(range(len(names)), values, xerr=errors, color=np.where(values < 0, ORANGE, BLUE).tolist())
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.axvline(0, color=GREY, linewidth=0.8)
