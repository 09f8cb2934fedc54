"""A penalised logit's coefficient paths, beside the cross-validation that chose among them."""

import numpy as np
import pandas as pd

from courtcast.serving.figures.page import BLUE, GREY, Page

NAMED_PATHS = 8


def draw_paths(paths: pd.DataFrame, curve: pd.DataFrame, page: Page) -> None:
    """The `paths` and `validation_curve` of an elastic net or a LASSO. The largest at the chosen penalty are named."""
    chosen = curve.loc[curve["is_chosen"], "penalty"].iloc[0]
    sizes = paths[paths["penalty"] == chosen].sort_values("coefficient", key=abs, ascending=False)
    named = sizes.index[sizes["coefficient"] != 0][:NAMED_PATHS]
    with page.panels(2, (5.8, 4.4)) as [left, right]:
        # By position, since two players may have one name.
        wide = paths["coefficient"].to_numpy().reshape(-1, len(curve))
        left.plot(np.log(curve["penalty"]), wide.T, color=GREY, alpha=0.3, linewidth=0.5)
        for row in paths.index.get_indexer(named):
            left.plot(np.log(curve["penalty"]), wide[row // len(curve)], label=paths["term"].iloc[row])
        if len(named):
            left.figure.legend(fontsize="small", loc="outside left center")
        right.errorbar(np.log(curve["penalty"]), curve["deviance"], curve["std_error"], color=BLUE, marker="o")
        for axes, measure in ((left, "Standardised coefficient"), (right, "Cross-validated deviance, ± 1 s.e.")):
            axes.axvline(np.log(chosen), color="black", linestyle="--", linewidth=0.8)
            axes.set(xlabel="Log of the penalty (dashed: chosen)", ylabel=measure)
