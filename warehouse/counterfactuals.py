"""Rewriting history in a draft, for the leak experiments."""

from dataclasses import dataclass
from datetime import date

from duckdb import DuckDBPyConnection

from courtcast.warehouse.database import quoted
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.feature_states import Scope, feature_names, scopes
from courtcast.warehouse.settings import load_settings


@dataclass(frozen=True)
class Moment:
    """One round of one day."""

    played_order: int
    day_start: int
    day: date
    season: int
    scopes: list[Scope]


def busiest_moment(connection: DuckDBPyConnection, day: date | None) -> Moment:
    """The moment with the most matches that have odds and statistics: of `day`, or else of the last two years."""
    rows = connection.execute(
        """
        select played_order, day_start, match_date, min(season)
        from core.match_labels
        left join core.market_prices using (match_id)
        left join core.serve_statistics using (match_id)
        where coalesce(match_date = $day, match_date >= (select max(match_date) - 730 from core.matches))
        group by played_order, day_start, match_date
        order by
            -- Cutting near the end would remove too little to show anything.
            match_date <= (select max(match_date) - 90 from core.matches) desc,
            count(player1_odds) + count(winner_serve_points) desc, count(*) desc, played_order desc
        limit 1
        """,
        {"day": day},
    ).fetchall()
    if not rows:
        raise CourtcastError(f"No match was played on {day}.")
    [(played_order, day_start, found_day, season)] = rows
    return Moment(played_order, day_start, found_day, season, scopes(connection))


def keep_baseline(connection: DuckDBPyConnection, moment: Moment) -> None:
    connection.execute(f"""
        create table lineage.baseline as
        select played_order, features.* from features.match_features as features
        inner join core.matches using (match_id) where played_order <= {moment.played_order}
    """)


def flip_from(connection: DuckDBPyConnection, moment: Moment) -> None:
    """Every match from the moment on goes the other way, with another score, length and statistics."""
    later = f"played_order >= {moment.played_order}"
    connection.execute(f"""
        update core.matches set
            player1_won = not player1_won,
            player1_games = if(player1_won, 1, 12),
            player2_games = if(player1_won, 12, 1),
            score = '6-0 6-1',
            minutes = 41,
            status = if(status = 'completed' and hash(match_id) % 4 = 0, 'retired', 'completed')
        where {later};
        update core.serve_statistics set
            winner_serve_points_won = winner_serve_points,
            loser_serve_points_won = loser_serve_points_won // 2,
            winner_serve_points = winner_serve_points + 7,
            loser_serve_points = loser_serve_points + 9,
            winner_aces = winner_aces + 5,
            loser_double_faults = loser_double_faults + 3
        where match_id in (select match_id from core.matches where {later});
        -- A match's own prices are known before it, but later matches' are not.
        delete from core.market_prices
        where match_id in (select match_id from core.matches where played_order > {moment.played_order})
    """)


def cut_at(connection: DuckDBPyConnection, moment: Moment) -> None:
    """Remove everything from the moment's day on."""
    connection.execute(f"delete from core.matches where played_order >= {moment.day_start}")
    connection.execute(f"delete from core.rankings where known_order >= {moment.day_start}")
    for table in ("odds", "market_prices", "serve_statistics"):
        connection.execute(f"delete from core.{table} where match_id not in (select match_id from core.matches)")
    for name in load_settings().tables:
        connection.execute(f'delete from outside."{name}" where known_order >= {moment.day_start}')
    connection.execute("delete from core.events where event_id not in (select event_id from core.matches)")


def changed_features(connection: DuckDBPyConnection, last_order: int) -> tuple[int, list[str]]:
    """How many matches up to `last_order` were compared with the baseline, and which features differ in any."""
    names = feature_names(connection)
    differences = ", ".join(f"bool_or(baseline.{name} is distinct from rebuilt.{name})" for name in map(quoted, names))
    [(count, *differs)] = connection.execute(f"""
        select count(*), {differences}
        from lineage.baseline as baseline left join features.match_features as rebuilt using (match_id)
        where played_order <= {last_order}
    """).fetchall()
    return count, [name for name, is_changed in zip(names, differs, strict=True) if is_changed]
