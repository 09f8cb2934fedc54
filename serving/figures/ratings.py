"""Players' ratings over time."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from courtcast.serving.figures.page import Page


def draw_ratings(histories: Sequence[pd.DataFrame], rating: str, page: Page) -> None:
    """A line for each player's rows of `analytics.ratings`. `skill` has a band of two standard deviations."""
    with page.panels(1, (8, 4)) as [axes]:
        for history in histories:
            days, values = history["valid_from"], history[rating]
            [line] = axes.step(days, values, where="post", linewidth=1.2, label=history["player_name"].iloc[0])
            if rating == "skill":
                low, high = values - 2 * history["skill_sd"], values + 2 * history["skill_sd"]
                axes.fill_between(days, low, high, step="post", color=line.get_color(), alpha=0.15, linewidth=0)
        axes.set_ylabel("skill, ± 2 s.d." if rating == "skill" else rating)
        axes.xaxis.set_major_locator(locator := AutoDateLocator())
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
        axes.legend(frameon=False)
