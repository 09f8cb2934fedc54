"""What betting reads from the warehouse, and the strategies and bets that it writes back."""

from collections.abc import Sequence

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import append, has_table, scalar
from courtcast.warehouse.errors import CourtcastError

_OF_THE_MATCH = "season, match_date, status, player1_won, player1_id, player2_id, player1_rank, player2_rank"
_BET_COLUMNS = ["player_id", "probability", "odds", "bankroll", "stake", "outcome", "profit", "closing_line_value"]


def stored_forecasts(
    connection: DuckDBPyConnection,
    split: str,
    tour: str | None,
    seasons: Sequence[int] | None,
    run_id: int | None,
    needs_card: bool,
) -> pd.DataFrame:
    """Each model's newest forecast of every match that has a result, or those of one run. Late ones never count."""
    is_in_time = "not is_late" if split == "live" else "true"
    if split == "live" and "is_late" not in connection.sql("from analytics.predictions").columns:
        raise CourtcastError("This warehouse cannot yet tell which forecasts were late. Run `courtcast retrain`.")
    on_cards = "semi join serving.card_offers using (run_id, match_id)" if needs_card else ""
    return connection.execute(
        f"""
        select run_id, model, match_id, p_player1, feature_version from analytics.predictions {on_cards}
        where
            split = $split and {is_in_time} and player1_won is not null and coalesce(tour = $tour, true)
            and coalesce(run_id = $run, true) and coalesce(list_contains($seasons::integer[], season), true)
        qualify row_number() over (partition by model, match_id order by run_id desc) = 1
        """,
        {"split": split, "tour": tour, "seasons": seasons, "run": run_id},
    ).df()


def bookmakers(connection: DuckDBPyConnection, quote: str) -> list[str]:
    query = "select distinct bookmaker from core.odds where quote = ? order by bookmaker"
    return [name for (name,) in connection.execute(query, [quote]).fetchall()]


def priced_matches(connection: DuckDBPyConnection, bookmaker: str, quote: str) -> pd.DataFrame:
    """The matches that the bookmaker priced, by id, with the columns that `modeling.betting.ledger` describes."""
    query = f"""
        select prices.* exclude (bookmaker, quote), {_OF_THE_MATCH}
        from serving.offered_prices as prices inner join core.matches using (match_id)
        where bookmaker = $bookmaker and quote = $quote
        order by match_date, match_id
    """
    return connection.execute(query, {"bookmaker": bookmaker, "quote": quote}).df().set_index("match_id")


def has_card_prices(connection: DuckDBPyConnection) -> bool:
    return has_table(connection, "serving", "card_offers") and bool(
        scalar(connection, "select count(odds1) from analytics.card_prices where not is_late")
    )


def card_matches(connection: DuckDBPyConnection, forecasts: pd.DataFrame) -> pd.DataFrame:
    """As `priced_matches`, at the prices of the newest of each match's `forecasts`."""
    query = f"""
        select prices.*, {_OF_THE_MATCH}
        from serving.card_offers as prices inner join core.matches using (match_id)
        order by match_date, match_id
    """
    newest = forecasts.groupby("match_id", as_index=False)["run_id"].max()
    return connection.execute(query).df().merge(newest).drop(columns="run_id").set_index("match_id")


def in_sample_models(connection: DuckDBPyConnection, run_ids: Sequence[int], seasons: Sequence[int]) -> set[str]:
    """The models whose skill filter was fitted on some of these seasons."""
    query = """
        select distinct model from store.scores
        where is_in_sample and slice_by = 'season' and list_contains(?, run_id) and list_contains(?, slice)
    """
    return {name for (name,) in connection.execute(query, [run_ids, list(map(str, seasons))]).fetchall()}


def write_strategies(
    connection: DuckDBPyConnection, run_id: int, strategies: pd.DataFrame, bets: Sequence[pd.DataFrame]
) -> None:
    """`bets` has a frame for each strategy, indexed by match id. Strategies are numbered from 1."""
    numbers = list(range(1, len(bets) + 1))
    append(connection, "store.strategies", strategies.assign(run_id=run_id, strategy_id=numbers))
    rows = pd.concat([of_one[_BET_COLUMNS] for of_one in bets], keys=numbers, names=["strategy_id", "match_id"])
    append(connection, "store.bets", rows.reset_index().assign(run_id=run_id))
