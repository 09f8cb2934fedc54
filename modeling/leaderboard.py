"""Scores and paired gaps, overall and by slice, on the matches that all the compared models cover."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import logit
from statsmodels.discrete.discrete_model import Logit

from courtcast.modeling.bootstrap import bootstrap_means
from courtcast.modeling.metrics import accuracy, brier, log_losses

SLICES = ("level", "surface", "season")
# A model that covers less than this would shrink everyone's comparison to a handful of matches.
SMALLEST_COVERAGE = 0.1


def comparable(forecasts: pd.DataFrame) -> pd.DataFrame:
    """From forecasts (matches by models, NaN where there is none), those that can be compared."""
    covered = forecasts.notna().mean()
    return forecasts.loc[:, (covered > 0) & (covered >= SMALLEST_COVERAGE * covered.max())].dropna()


def score(matches: pd.DataFrame, forecasts: pd.DataFrame) -> pd.DataFrame:
    """One row per slice and model. `matches` has `player1_won` and the `SLICES`, under the same index."""
    return pd.DataFrame(
        {
            **labels,
            "model": model,
            "matches": len(won),
            "log_loss": log_losses(won, p).mean(),
            "brier": brier(won, p),
            "accuracy": accuracy(won, p),
            "calibration_slope": calibration_slope(won, p),
        }
        for labels, won, sliced in _slices(matches, forecasts)
        for model, p in zip(sliced.columns, sliced.to_numpy().T, strict=True)
    )


def gaps(matches: pd.DataFrame, forecasts: pd.DataFrame, references: pd.DataFrame) -> pd.DataFrame:
    """Each model's log-loss less each reference's, where the reference has a forecast. Lower is better."""
    references = references.reindex(forecasts.index)
    # References that cover the same matches share their resamples.
    by_coverage: dict[bytes, list[str]] = {}
    for name in references.columns:
        by_coverage.setdefault(references[name].notna().to_numpy().tobytes(), []).append(name)
    rows = []
    for names in by_coverage.values():
        pairs = [(model, name) for name in names for model in forecasts.columns if model != name]
        covered = forecasts[references[names[0]].notna()]
        for labels, won, sliced in _slices(matches, covered) if pairs else ():
            theirs = references.loc[sliced.index]
            differences = [
                log_losses(won, sliced[model].to_numpy()) - log_losses(won, theirs[name].to_numpy())
                for model, name in pairs
            ]
            interval = bootstrap_means(np.column_stack(differences))
            rows += [
                labels
                | {"model": model, "reference": name, "matches": len(won)}
                | {"gap": gap, "gap_low": low, "gap_high": high}
                for (model, name), gap, low, high in zip(pairs, interval.mean, interval.low, interval.high, strict=True)
            ]
    return pd.DataFrame(rows)


def _slices(
    matches: pd.DataFrame, forecasts: pd.DataFrame
) -> Iterator[tuple[dict[str, object], np.ndarray, pd.DataFrame]]:
    matches = matches.loc[forecasts.index].assign(all="all")
    for slice_by in ("all", *SLICES):
        for value, group in matches.groupby(slice_by):
            labels: dict[str, object] = {"slice_by": slice_by, "slice": str(value)}
            yield labels, group["player1_won"].to_numpy(bool), forecasts.loc[group.index]


def calibration_slope(won: NDArray, p: NDArray) -> float:
    """The factor on the log-odds that fits the results best: below 1, the forecasts are too bold.

    NaN where there is none, as when every favourite won.
    """
    for_winner = np.where(won, 1, -1) * logit(p)
    if not ((for_winner > 0).any() and (for_winner < 0).any()):
        return float("nan")
    return float(Logit(np.asarray(won, float), logit(p)).fit(disp=False).params[0])
