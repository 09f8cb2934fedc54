"""Predictions: proper probabilities, made before the match, and not too good to be true."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from duckdb import ConstantExpression, DuckDBPyConnection

from expectations.checks import Check, Table
from expectations.predictability import PROFESSIONAL_CEILING, auc_ceilings

# Closing odds score about 0.58 on the main tour, and 0.48 at its lowest levels.
LOWEST_LOG_LOSS = 0.42
LOG_LOSS_SPREAD = 0.6
STANDARD_ERRORS = 3


def prediction_checks(connection: DuckDBPyConnection, run_id: str | int) -> Iterator[Check]:
    of_run = f"(select * from store.predictions where run_id = {ConstantExpression(run_id)})"
    predictions = Table(connection, "store.predictions", of_run, key="model, split, match_id")
    yield predictions.unique(predictions.key)
    yield predictions.forbid(
        "p_player1",
        "p_player1 is strictly between 0 and 1.",
        "(p_player1 > 0 and p_player1 < 1) is not true",
        show="p_player1",
    )
    # The result is read from the forecast's own player 1, whichever side the match lists first.
    with_matches = f"""(
        select
            predictions.*, matches.tour, matches.season, matches.match_date, matches.status,
            predictions.player1_id in (matches.player1_id, matches.player2_id)
                and predictions.player2_id in (matches.player1_id, matches.player2_id) as has_its_players,
            matches.player1_won = (predictions.player1_id = matches.player1_id) as player1_won
        from {of_run} as predictions left join analytics.matches using (match_id)
        where predictions.split != 'live'
    )"""
    backtests = replace(predictions, rows=with_matches)
    yield backtests.forbid(
        "match_id",
        "Every backtest prediction belongs to a match between its two players.",
        "has_its_players is not true",
        show="player1_id, player2_id",
    )
    yield backtests.forbid(
        "trained_through",
        "Training ended before the day of the match (except when leaving one tournament out).",
        "trained_through >= match_date and split != 'leave-one-tournament-out'",
        show="trained_through, match_date",
    )
    yield _not_too_good(backtests)


def _not_too_good(backtests: Table) -> Check:
    scores = backtests.query(f"""
        select
            model, split, tour, season,
            count(*) as match_count,
            avg(-ln(greatest(if(player1_won, p_player1, 1 - p_player1), 1e-15))) as log_loss
        from {backtests.rows}
        where status = 'completed' and player1_won is not null and p_player1 between 0 and 1
        group by model, split, tour, rollup (season)
        order by all
    """)
    # The floor falls to zero as a league becomes perfectly predictable.
    ceilings = scores["tour"].map(auc_ceilings(backtests.connection)).astype(float).fillna(1.0)
    floor = LOWEST_LOG_LOSS * (1 - ceilings) / (1 - PROFESSIONAL_CEILING)
    scores["required"] = floor - STANDARD_ERRORS * LOG_LOSS_SPREAD / np.sqrt(scores["match_count"])
    return backtests.at_most(
        "p_player1",
        "No model's log-loss is too good to be true, overall or in any season.",
        scores,
        "required",
        "log_loss",
        backtests.rows_in_group(["model", "split", "tour", "season"], show="p_player1, player1_won"),
    )
