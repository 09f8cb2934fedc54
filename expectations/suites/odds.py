"""Odds: prices that a bookmaker could have offered, attached to the right players."""

from collections.abc import Iterator
from dataclasses import replace

from duckdb import DuckDBPyConnection

from expectations.checks import Check, Table

USUAL_OVERROUND = (1.0, 1.2)
# The best prices come from different bookmakers. A user's own file, of any margin, is the `average`.
LOWEST_BEST_OVERROUND = 0.9
HIGHEST_AVERAGE_OVERROUND = 1.35
_ROUNDING = 1e-6
# Favourites win about 68%: 32% if the sides are swapped, and 50% if they are shuffled.
LOWEST_FAVOURITE_SHARE = 0.55
STANDARD_ERRORS = 4

_PRICES = "player1_odds, player2_odds"
_WITH_RESULTS = """(
    select odds.*, matches.tour, matches.season, matches.player1_won
    from analytics.odds inner join analytics.matches using (match_id)
    where matches.status = 'completed' and matches.player1_won is not null
)"""


def odds_checks(connection: DuckDBPyConnection) -> Iterator[Check]:
    odds = Table(connection, "analytics.odds", "analytics.odds", key="match_id, bookmaker, quote")
    yield odds.unique(odds.key)
    yield odds.not_null("bookmaker")
    yield odds.one_of("quote", ("opening", "closing"))
    yield odds.forbid(
        "match_id",
        "Every price belongs to a match.",
        "not exists (from analytics.matches where matches.match_id = odds.match_id)",
    )
    for column in ("player1_odds", "player2_odds"):
        yield odds.forbid(
            column,
            f"{column} is a number above 1.",
            f"({column} > 1 and isfinite({column})) is not true",
            _PRICES,
        )
    lowest, highest = USUAL_OVERROUND
    yield odds.forbid(
        _PRICES,
        f"The overround is {lowest} to {highest} (from {LOWEST_BEST_OVERROUND} for the best prices, "
        f"up to {HIGHEST_AVERAGE_OVERROUND} for the average).",
        f"""1 / player1_odds + 1 / player2_odds not between
            if(bookmaker = 'best', {LOWEST_BEST_OVERROUND}, {lowest}) - {_ROUNDING}
            and if(bookmaker = 'average', {HIGHEST_AVERAGE_OVERROUND}, {highest}) + {_ROUNDING}""",
        show=f"{_PRICES}, 1 / player1_odds + 1 / player2_odds as overround",
    )
    yield _favourites_win(replace(odds, rows=_WITH_RESULTS))


def _favourites_win(odds: Table) -> Check:
    shares = odds.query(f"""
        select
            bookmaker, quote, tour, season,
            count(*) as match_count,
            avg(((player1_odds < player2_odds) = player1_won)::int) as favourite_share,
            {LOWEST_FAVOURITE_SHARE} - {STANDARD_ERRORS} * 0.5 / sqrt(count(*)) as required
        from {odds.rows}
        where player1_odds != player2_odds
        group by bookmaker, quote, rollup ((tour, season))
        order by all
    """)
    return odds.at_most(
        _PRICES,
        "The favourite wins more often than not, so the prices are on the right sides.",
        shares,
        "required",
        "favourite_share",
        odds.rows_in_group(["bookmaker", "quote", "tour", "season"], show=f"{_PRICES}, player1_won"),
    )
