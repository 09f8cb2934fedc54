"""Figures of how a forecast moves with a feature."""

from collections.abc import Sequence

import pandas as pd

from courtcast.serving.figures.page import BLUE, GREY, ORANGE, Page

MOST_ICE_CURVES = 60
_CHANCE = "Chance that player 1 wins"


def draw_dependence(curves: Sequence[pd.DataFrame], page: Page) -> None:
    """A panel for each feature's `ice_curves`, with their mean, the partial dependence."""
    with page.panels(len(curves)) as panels:
        for axes, ice in zip(panels, curves, strict=True):
            lines = axes.plot(ice.index, ice.to_numpy()[:, :MOST_ICE_CURVES], color=GREY, alpha=0.3, linewidth=0.6)
            lines[0].set_label("single matches")
            axes.plot(ice.index, ice.mean(axis=1), color=ORANGE, linewidth=2.5, marker=".", label="mean")
            axes.set(xlabel=ice.index.name, ylabel=_CHANCE, ylim=(0, 1))
            axes.locator_params(axis="x", nbins=5)
        panels[0].legend()


def draw_heat_map(surface: pd.DataFrame, page: Page) -> None:
    """A `two_way_dependence`."""
    reach = max(abs(surface.to_numpy() - 0.5).max(), 0.01)
    with page.panels(1, (6.5, 4.8)) as [axes]:
        mesh = axes.pcolormesh(
            surface.index,
            surface.columns,
            surface.T,
            shading="nearest",
            cmap="RdBu",
            vmin=0.5 - reach,
            vmax=0.5 + reach,
        )
        axes.figure.colorbar(mesh, label=_CHANCE)
        axes.set(xlabel=surface.index.name, ylabel=surface.columns.name)


def draw_spline_effects(effects: pd.DataFrame, page: Page) -> None:
    """A panel for each term of `SplineLogit.effects`."""
    with page.panels(effects["term"].nunique()) as panels:
        for axes, (term, curve) in zip(panels, effects.groupby("term", sort=False), strict=True):
            axes.axhline(0, color=GREY, linewidth=0.8)
            axes.fill_between(curve["value"], curve["lower"], curve["upper"], color=BLUE, alpha=0.2, linewidth=0)
            axes.plot(curve["value"], curve["effect"], color=BLUE)
            # A term that has shrunk to nothing should look flat, not be magnified.
            reach = max(1.05 * curve["upper"].max(), 0.5)
            axes.set(xlabel=f"difference in {term}", ylabel="Log-odds, with 95% band", ylim=(-reach, reach))
            axes.set_title(f"{curve['edf'].iloc[0]:.1f} degrees of freedom", fontsize="medium")
