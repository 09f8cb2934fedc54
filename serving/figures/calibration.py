"""The calibration plot."""

from collections.abc import Mapping

import pandas as pd

from courtcast.serving.figures.page import BLUE, GREY, Page


def draw_calibration(tables: Mapping[str, pd.DataFrame], page: Page) -> None:
    """A panel for each model's `calibration_table`."""
    with page.panels(len(tables), (4.4, 4.4)) as panels:
        for axes, (model, table) in zip(panels, tables.items(), strict=True):
            axes.plot([0, 1], [0, 1], color=GREY, linestyle="--", linewidth=0.8)
            axes.vlines(table["forecast"], table["lower"], table["upper"], color=BLUE, linewidth=1)
            axes.plot(table["forecast"], table["observed"], color=BLUE, marker="o", markersize=4)
            limits = (min(0.4, table["forecast"].min(), table["lower"].min()), 1)
            axes.set(xlabel="The favourite's forecast", ylabel="Share won, with 95% interval", aspect=1)
            axes.set(xlim=limits, ylim=limits)
            axes.set_title(f"{model}, {table['matches'].sum():,} matches", fontsize="medium")
