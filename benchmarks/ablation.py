"""What each part of `fundamental` is worth: `python benchmarks/ablation.py WAREHOUSE`.

Prints the gap to Pinnacle in log-loss, by tour and period, with one part left out at a time.
"""

import sys
from pathlib import Path

import pandas as pd
from sklearn.base import clone

from courtcast.cli.printing import aligned
from courtcast.modeling.estimators.catalogue import MODELS, Model
from courtcast.modeling.estimators.inputs import CONTEXT_TERMS
from courtcast.modeling.metrics import log_losses
from courtcast.serving.fitting import FoldReader, forecast_fold
from courtcast.serving.tables import from_frame
from courtcast.warehouse import snapshots
from courtcast.warehouse.database import reading


def variants() -> dict[str, Model]:
    full = MODELS["fundamental"].estimator

    def changed(**parameters: object) -> Model:
        return Model(clone(full).set_params(**parameters))

    return {
        "fundamental": changed(),
        **{
            f"without {group}": changed(features=[term for term in full.features if term not in terms])
            for group, terms in CONTEXT_TERMS.items()
        },
        "without the other tour": changed(other_tour_weight=0.0),
        "without recency weights": changed(half_life=1e9),
        "without rescaling": changed(scale_half_life=None),
        "the filter alone": changed(features=full.features[:1]),
    }


def main(warehouse: Path) -> None:
    models = variants()
    with reading(warehouse) as connection:
        folds = connection.sql("""
            select arg_max(snapshot_id, state_id) from store.snapshots
            where split = 'yearly' and test_season between 2015 and 2024 and is_top_level_only
            group by tour, test_season
        """).fetchall()
        if not folds:
            sys.exit("Run `courtcast backtest --seasons 2015-2024` first.")
        reader = FoldReader(connection, models.values())
        forecasts = pd.concat(forecast_fold(models, reader.read(snapshots.find(connection, fold))) for (fold,) in folds)
        forecasts = forecasts.join(
            connection.sql("from serving.market_forecasts").df().set_index("match_id"), on="match_id"
        )
    scored = forecasts[forecasts["is_completed"] & forecasts["pinnacle"].notna()]
    won = scored["player1_won"].to_numpy(bool)
    scored = scored.assign(
        gap=log_losses(won, scored["p_player1"].to_numpy()) - log_losses(won, scored["pinnacle"].to_numpy()),
        period=scored["tour"] + scored["season"].map(lambda season: " 2015-19" if season < 2020 else " 2020-24"),
    )
    print(aligned(from_frame(scored.pivot_table("gap", "model", "period").loc[list(models)].reset_index())))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
