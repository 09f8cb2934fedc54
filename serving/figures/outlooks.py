"""Figures of a player's seasons."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.ticker import MaxNLocator

from courtcast.modeling.outlook.measures import MEASURES
from courtcast.serving.figures.page import BLUE, ORANGE, Page

_COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9")


def draw_fan_chart(history: pd.DataFrame, forecasts: pd.DataFrame, page: Page) -> None:
    """A panel for each measure of a career's `history` and `forecasts`."""
    colours = dict(zip(forecasts["model"].unique(), _COLOURS, strict=False))
    with page.panels(forecasts["measure"].nunique()) as panels:
        legend: dict[str, Artist] = {}
        for axes, (name, rows) in zip(panels, forecasts.groupby("measure", sort=False), strict=True):
            past = history[str(name)].dropna()
            # A season that does not count breaks the line.
            axes.plot(past.reindex(range(past.index[0], past.index[-1] + 1)), color="black", marker=".", label="played")
            for model, fan in rows.groupby("model", sort=False):
                seasons = [past.index[-1], *fan["season"]]
                centre, low, high = ([past.iloc[-1], *fan[column]] for column in ("forecast", "low", "high"))
                axes.fill_between(
                    seasons, low, high, color=colours[model], alpha=0.25 / len(colours) ** 0.7, linewidth=0
                )
                axes.plot(seasons, centre, color=colours[model], label=f"{model}, with 95% band")
            if rows["actual"].notna().any():
                axes.plot(rows["season"], rows["actual"], "o", color="black", fillstyle="none", label="what followed")
            measure = MEASURES[str(name)]
            # One wild band must not flatten the career.
            top = min(axes.get_ylim()[1], 3 * max(past.max(), rows["forecast"].median(), measure.offset))
            axes.set(title=measure.label, ylim=(0, 1 if measure.is_share else top))
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
            handles, labels = axes.get_legend_handles_labels()
            legend.update(zip(labels, handles, strict=True))
        panels[0].figure.legend(legend.values(), legend, fontsize="small", loc="outside right center")


def draw_correlations(tables: Mapping[str, pd.DataFrame], page: Page) -> None:
    """A heat map for each player's `correlations`."""
    with page.panels(len(tables), (6, 5)) as panels:
        for axes, (player, table) in zip(panels, tables.items(), strict=True):
            image = axes.imshow(table, cmap="RdBu", vmin=-1, vmax=1)
            labels = [MEASURES[name].label for name in table.columns]
            axes.set_xticks(range(len(labels)), labels, rotation=35, ha="right")
            axes.set_yticks(range(len(labels)), labels)
            axes.set_title(player if len(tables) > 1 else "")
            for row, values in enumerate(table.to_numpy()):
                for column, value in enumerate(values):
                    text = "" if pd.isna(value) else f"{value:.2f}"
                    axes.text(
                        column, row, text, ha="center", va="center", color="white" if abs(value) > 0.6 else "black"
                    )
        panels[-1].figure.colorbar(image, label="Pearson's r", shrink=0.8)
