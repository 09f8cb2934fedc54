"""Leaks: no one feature, pair's difference or pattern of missing values predicts the winner too well.

This catches a result that has reached a feature. A faint leak, such as a rating that includes its own
match, stays below the limits: the point-in-time tests are there for that.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.expectations.feature_columns import FEATURES, feature_types, is_number
from courtcast.expectations.predictability import auc, auc_ceilings
from courtcast.expectations.suite import EXAMPLE_COUNT, Suite
from courtcast.warehouse.database import quoted

HISTORY_SAMPLE = 12_000
# A leak that came with the newest files would vanish in a sample of all history.
RECENT_SEASONS = 3
SEASON_SAMPLE = 2_500
STANDARD_ERRORS = 3
# A gap can be honest news: players with no ranking lose most of their matches against those with one.
MISSING_VALUE_CEILING = 0.92

_SUMMARY_COLUMNS = ["column_name", "tour", "seasons", "match_count", "score", "allowed"]


def leak_suites(connection: DuckDBPyConnection) -> Iterator[Suite]:
    matches, features = _sample(connection)
    pairs = [
        (name, other)
        for name in features
        if isinstance(name, str) and name.startswith("player1_") and (other := "player2_" + name[8:]) in features
    ]
    numbers = {str(name): values.to_numpy() for name, values in features.select_dtypes("number").items()}
    texts = {
        str(name): _category_win_rates(values, matches["player1_won"])
        for name, values in features.select_dtypes(exclude="number").items()
    }
    differences = {f"{one} - {two}": numbers[one] - numbers[two] for one, two in pairs if {one, two} <= set(numbers)}
    gaps = {str(name): values.to_numpy() for name, values in features.isna().items()}
    # A pattern is +1 or -1 where it points to a side, and 0 where it says nothing.
    patterns = {name: gap.astype(np.int8) for name, gap in gaps.items()}
    patterns |= {f"{one}, {two}": patterns[one] - patterns[two] for one, two in pairs}

    def examples(failing: pd.Series) -> pd.DataFrame:
        label = failing["column_name"]
        names = next((list(pair) for pair in pairs if label in (" - ".join(pair), ", ".join(pair))), [label])
        rows = windows[failing["tour"], failing["seasons"]]
        return pd.concat([matches[["match_id", "player1_won"]], features[names]], axis=1)[rows].head(EXAMPLE_COUNT)

    windows, ceilings, won = (
        dict(_windows(matches)),
        auc_ceilings(connection),
        matches["player1_won"].to_numpy(),
    )
    kinds = {
        "feature": (numbers | texts, _auc_and_limit, "No single feature predicts the winner too well (score: AUC)."),
        "pair": (differences, _auc_and_limit, "No pair's difference predicts the winner too well (score: AUC)."),
        "gap": (patterns, _share_and_limit, "No missing value gives the winner away (score: share called right)."),
    }
    for kind, (signals, measure, sentence) in kinds.items():
        summary = [
            (name, tour, seasons, *measure(values[rows], won[rows], ceilings.get(tour, 1.0)))
            for (tour, seasons), rows in windows.items()
            for name, values in signals.items()
        ]
        summary.sort(key=lambda row: row[-1] - row[-2])
        worst_first = pd.DataFrame(summary, columns=_SUMMARY_COLUMNS)
        suite = Suite(f"{kind}_leaks", FEATURES, _SUMMARY_COLUMNS[:-2], worst_first, examples)
        suite.at_most("*", sentence, "score", "allowed")
        yield suite


def _sample(connection: DuckDBPyConnection) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The same completed matches every time, and their features, row for row."""
    types = feature_types(connection)
    casts = [
        f"features.{quoted(name)}::{'double' if is_number(sql_type) else 'varchar'}" for name, sql_type in types.items()
    ]
    sample = connection.execute(f"""
        with results as not materialized (
            select match_id, tour, season, player1_won, hash(match_id, 'sample') as ticket
            from analytics.matches
            where status = 'completed' and player1_won is not null
        ),
        sizes as (
            select
                tour,
                season,
                count(*)::ubigint as season_size,
                (sum(count(*)) over (partition by tour))::ubigint as tour_size,
                rank() over (partition by tour order by season desc) <= {RECENT_SEASONS} as is_recent
            from results
            group by tour, season
        ),
        chosen as materialized (
            select
                match_id, tour, season, player1_won,
                ticket % tour_size < {HISTORY_SAMPLE} as in_history,
                is_recent and ticket % season_size < {SEASON_SAMPLE} as in_season
            from results inner join sizes using (tour, season)
            where in_history or in_season
        )
        select {", ".join(["chosen.*", *casts])}
        from {FEATURES} as features inner join chosen on features.match_id = chosen.match_id
        order by chosen.match_id
    """).df()
    # Split by position: a feature may share a name with a column of the match.
    first_feature = sample.shape[1] - len(types)
    return sample.iloc[:, :first_feature], sample.iloc[:, first_feature:].set_axis(list(types), axis=1)


def _windows(matches: pd.DataFrame) -> Iterator[tuple[tuple[str, str], np.ndarray]]:
    for tour in sorted(matches["tour"].unique()):
        on_tour = matches["tour"] == tour
        yield (tour, "all"), (on_tour & matches["in_history"]).to_numpy()
        recent = on_tour & matches["in_season"]
        for season in sorted(matches.loc[recent, "season"].unique()):
            yield (tour, str(season)), (recent & (matches["season"] == season)).to_numpy()


def _category_win_rates(categories: pd.Series, won: pd.Series) -> np.ndarray:
    """Text as a number: its win rate in the other half of the sample, so that no row scores itself."""
    is_even = np.arange(len(won)) % 2 == 0
    from_even, from_odd = (
        won[half].groupby(categories[half]).mean().reindex(categories).to_numpy(float) for half in (is_even, ~is_even)
    )
    return np.where(is_even, from_odd, from_even)


def _auc_and_limit(values: np.ndarray, won: np.ndarray, ceiling: float) -> tuple[int, float, float]:
    is_known = ~np.isnan(values)
    values, won = values[is_known], won[is_known]
    rarer_outcome = min(won.sum(), (~won).sum())
    area = auc(values, won) if rarer_outcome else 0.5
    return len(won), max(area, 1 - area), _with_allowance(ceiling, rarer_outcome)


def _share_and_limit(pattern: np.ndarray, won: np.ndarray, ceiling: float) -> tuple[int, float, float]:
    speaks = pattern != 0
    count = int(speaks.sum())
    share = ((pattern > 0) == won)[speaks].mean() if count else 0.5
    return count, max(share, 1 - share), _with_allowance(max(ceiling, MISSING_VALUE_CEILING), count)


def _with_allowance(ceiling: float, count: int) -> float:
    return min(ceiling + STANDARD_ERRORS * np.sqrt(ceiling * (1 - ceiling) / max(count, 1)), 1.0)
