"""Odds: prices that a bookmaker could have offered, attached to the right players."""

import sys
from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from courtcast.expectations.suite import RowSuite, Suite, rows_in_group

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


def odds_suites(connection: DuckDBPyConnection) -> Iterator[Suite]:
    lowest, highest = USUAL_OVERROUND
    rows = f"""
        select
            odds.match_id, bookmaker, quote, {_PRICES}, matches.match_id as found_match_id,
            1 / player1_odds + 1 / player2_odds as overround,
            if(bookmaker = 'best', {LOWEST_BEST_OVERROUND}, {lowest}) - {_ROUNDING} as lowest,
            if(bookmaker = 'average', {HIGHEST_AVERAGE_OVERROUND}, {highest}) + {_ROUNDING} as highest
        from analytics.odds left join analytics.matches on odds.match_id = matches.match_id
    """
    odds = RowSuite(connection, "odds", "analytics.odds", ["match_id", "bookmaker", "quote"], rows)
    odds.unique()
    odds.not_null("bookmaker")
    odds.one_of("quote", ("opening", "closing"))
    odds.not_null("found_match_id", "Every price belongs to a match.", about="match_id")
    for column in (prices := _PRICES.split(", ")):
        odds.not_null(column)
        odds.strictly_between(column, f"{column} is a number above 1.", 1, sys.float_info.max)
    sentence = f"The overround is at least {lowest}, or {LOWEST_BEST_OVERROUND} for the best prices."
    odds.at_most(_PRICES, sentence, "lowest", "overround", prices)
    sentence = f"The overround is at most {highest}, or {HIGHEST_AVERAGE_OVERROUND} for the average."
    odds.at_most(_PRICES, sentence, "overround", "highest", prices)
    yield odds.reduced()
    yield _favourites_win(connection)


def _favourites_win(connection: DuckDBPyConnection) -> Suite:
    shares = connection.execute(f"""
        select
            bookmaker, quote, tour, season,
            count(*) as match_count,
            avg(((player1_odds < player2_odds) = player1_won)::int) as favourite_share,
            {LOWEST_FAVOURITE_SHARE} - {STANDARD_ERRORS} * 0.5 / sqrt(count(*)) as required
        from {_WITH_RESULTS}
        where player1_odds != player2_odds
        group by bookmaker, quote, rollup ((tour, season))
        order by all
    """).df()
    keys = ["bookmaker", "quote", "tour", "season"]
    examples = rows_in_group(connection, _WITH_RESULTS, keys, f"match_id, {_PRICES}, player1_won")
    favourites = Suite("favourites", "analytics.odds", keys, shares, examples)
    sentence = "The favourite wins more often than not, so the prices are on the right sides."
    favourites.at_most(_PRICES, sentence, "required", "favourite_share", ["match_count"])
    return favourites
