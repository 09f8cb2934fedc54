"""For models of your own: features and folds out, and forecasts back in."""

from collections.abc import Sequence

import pandas as pd

from courtcast import flows, serving
from courtcast.access import Warehouse, as_list, labelled, opened, path_of, reported_as_ours
from courtcast.serving.cards.reading import Fixtures, fixtures_from
from courtcast.serving.fixtures import raise_faults
from courtcast.serving.training_sets import Fold, features_of, folds_of_run
from courtcast.warehouse.database import require_file
from courtcast.warehouse.publishing import drafting


def features(
    matches: pd.DataFrame | pd.Series | Sequence[str],
    warehouse: Warehouse = None,
    *,
    features: str | Sequence[str] = (),
) -> pd.DataFrame:
    """The frame as it is, followed by the features known before each match: all of them, or those named.

    A row has a `match_id`, or `player`, `opponent` and `date`. A match that is not loaded needs a `surface` or a
    `tournament` too, and may have any other column of a card. `player1_...` is the row's own `player`, `player_id` or
    `player1_id`, if it has one. A feature that has the name of one of the frame's columns ends in `_feature`.
    """
    if not isinstance(matches, pd.DataFrame):
        matches = pd.Series(matches if isinstance(matches, pd.Series) else as_list(matches), dtype="str").to_frame(
            "match_id"
        )
    with opened(warehouse) as connection:
        values = features_of(connection, _listed(matches), as_list(features))
        values = values.rename(columns=lambda name: f"{name}_feature" if name in matches.columns else name)
        whole = pd.concat([matches.reset_index(drop=True), values], axis="columns")
        return labelled(connection, whole.set_axis(matches.index))


def folds(
    run_id: int | None = None,
    *,
    features: str | Sequence[str] = (),
    tour: str | None = None,
    warehouse: Warehouse = None,
) -> list[Fold]:
    """The folds of a stored backtest, by default the last yearly one, with the values that it saw.

    Each has the frames `train` and `test`, with `match_id`, `player1_won` and other labels before the `features`.
    """
    with opened(warehouse) as connection:
        found = folds_of_run(connection, run_id, as_list(features), tour and tour.lower())
        for fold in found:
            labelled(connection, fold.train)
            labelled(connection, fold.test)
        return found


def write_predictions(
    predictions: pd.DataFrame, model: str, *, split: str = "yearly", warehouse: Warehouse = None
) -> int:
    """Store forecasts under the name `model`, marked as made outside, and score them beside ours. Return the run's id.

    A row has `p_player1`, and names its match as for `features`. Played matches are stored under `split`, and the
    others join the live record. If any row is at fault, nothing is stored.
    """
    listed = _listed(predictions)
    require_file(path_of(warehouse))
    with reported_as_ours(), drafting(path_of(warehouse)) as draft:
        flows.ensure_linked(draft)
        written = serving.write_back(draft.connection, listed, model, split)
        raise_faults(written.faults, listed.place)
        draft.publish()
    return written.run_id


def _listed(frame: pd.DataFrame) -> Fixtures:
    is_indexed = "match_id" in frame.index.names and "match_id" not in frame.columns
    return fixtures_from(
        frame.assign(match_id=frame.index.get_level_values("match_id")) if is_indexed else frame, allows_ids=True
    )
