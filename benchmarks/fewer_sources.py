"""Score a warehouse that has no odds against Pinnacle, whose prices another warehouse has.

python -m benchmarks.fewer_sources courtcast.duckdb fetchable.duckdb

Both hold TennisMyLife's files, whose rows pair their matches up. The second needs a yearly backtest.
"""

import argparse
from pathlib import Path

import duckdb

from courtcast.cli.printing import show
from courtcast.serving.tables import query

_GAPS = """
    with pairs as (
        select distinct priced.match_id as priced_id, own.match_id as own_id
        from everything.analytics.match_sources as priced
        inner join fewer.analytics.match_sources as own
            on parse_filename(priced.file) = parse_filename(own.file) and priced.line = own.line
        where priced.source = 'tml' and own.source = 'tml'
    ),

    gaps as (
        select
            forecasts.tour,
            forecasts.model,
            ln(if(matches.player1_won, odds.p_player1, 1 - odds.p_player1))
            - ln(if(forecasts.player1_won, forecasts.p_player1, 1 - forecasts.p_player1)) as gap
        from pairs
        inner join everything.analytics.matches as matches on pairs.priced_id = matches.match_id
        inner join everything.analytics.odds as odds on pairs.priced_id = odds.match_id
        inner join fewer.analytics.latest_predictions as forecasts on pairs.own_id = forecasts.match_id
        where
            odds.bookmaker = 'pinnacle' and odds.quote = 'closing' and matches.status = 'completed'
            and forecasts.split = 'yearly' and matches.season between 2015 and 2024
    )

    select tour, model, count(*) as matches, avg(gap) as gap, stddev(gap) / sqrt(count(*)) as standard_error
    from gaps group by all order by tour, gap
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("everything", type=Path)
    parser.add_argument("fewer", type=Path)
    with duckdb.connect() as connection:
        for name, path in vars(parser.parse_args()).items():
            connection.execute("attach '{}' as {} (read_only)".format(str(path).replace("'", "''"), name))
        show(query(connection, _GAPS), "table")


if __name__ == "__main__":
    main()
