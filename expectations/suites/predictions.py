"""Predictions: proper probabilities, made before the match, and not too good to be true."""

from collections.abc import Iterator

import numpy as np
from duckdb import DuckDBPyConnection

from courtcast.expectations.predictability import PROFESSIONAL_CEILING, auc_ceilings
from courtcast.expectations.suite import RowSuite, Suite, rows_in_group

# Closing odds score about 0.58 on the main tour, and 0.48 at its lowest levels.
LOWEST_LOG_LOSS = 0.42
LOG_LOSS_SPREAD = 0.6
STANDARD_ERRORS = 3


def prediction_suites(connection: DuckDBPyConnection, run_id: int) -> Iterator[Suite]:
    # The result is read from the forecast's own player 1, whichever side the match lists first.
    rows = f"""
        select
            model, split, match_id, predictions.player1_id, predictions.player2_id, trained_through,
            nullif(p_player1, 'nan') as p_player1, tour, season, match_date, status,
            matches.player1_won = (predictions.player1_id = matches.player1_id) as player1_won,
            split != 'live' and (
                predictions.player1_id in (matches.player1_id, matches.player2_id)
                and predictions.player2_id in (matches.player1_id, matches.player2_id)
            ) is not true as has_other_players,
            if(split in ('live', 'leave-one-tournament-out'), null, trained_through - match_date) as training_end_days
        from store.predictions left join analytics.matches using (match_id)
        where run_id = {run_id:d}
    """
    predictions = RowSuite(connection, "predictions", "store.predictions", ["model", "split", "match_id"], rows)
    predictions.unique()
    predictions.not_null("p_player1")
    predictions.strictly_between("p_player1", "p_player1 is strictly between 0 and 1.", 0, 1)
    sentence = "Every backtest prediction belongs to a match between its two players."
    predictions.never("match_id", sentence, "has_other_players", ["player1_id", "player2_id"])
    sentence = "Training ended before the day of the match (except when leaving one tournament out)."
    predictions.at_most("trained_through", sentence, "training_end_days", -1, ["trained_through", "match_date"])
    yield predictions.reduced()
    yield _not_too_good(connection, f"(from ({rows}) where split != 'live')")


def _not_too_good(connection: DuckDBPyConnection, backtests: str) -> Suite:
    scores = connection.execute(f"""
        select
            model, split, tour, season,
            count(*) as match_count,
            avg(-ln(greatest(if(player1_won, p_player1, 1 - p_player1), 1e-15))) as log_loss
        from {backtests}
        where status = 'completed' and player1_won is not null and p_player1 between 0 and 1
        group by model, split, tour, rollup (season)
        order by all
    """).df()
    # The floor falls to zero as a league becomes perfectly predictable.
    ceilings = scores["tour"].map(auc_ceilings(connection)).astype(float).fillna(1.0)
    floor = LOWEST_LOG_LOSS * (1 - ceilings) / (1 - PROFESSIONAL_CEILING)
    scores["required"] = floor - STANDARD_ERRORS * LOG_LOSS_SPREAD / np.sqrt(scores["match_count"])
    keys = ["model", "split", "tour", "season"]
    examples = rows_in_group(connection, backtests, keys, "match_id, p_player1, player1_won")
    suite = Suite("log_losses", "store.predictions", keys, scores, examples)
    sentence = "No model's log-loss is too good to be true, overall or in any season."
    suite.at_most("p_player1", sentence, "required", "log_loss", ["match_count"])
    return suite
