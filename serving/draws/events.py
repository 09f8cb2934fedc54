"""Finding a past event, and its main draw's matches."""

from datetime import date

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.serving.draws.players import name_key
from courtcast.warehouse.errors import CourtcastError

_LISTED = 6
_DAYS_APART = 6


def find_event(
    connection: DuckDBPyConnection, tournament: str, season: int, tour: str | None = None, day: date | None = None
) -> str:
    """The event's id. Of namesakes on a tour, the highest level is meant, unless `day` is in another's first week."""
    events = connection.execute(
        """
        select
            event_id, tour, tournament, start_date, series,
            bool_or(name_key = $key) or lower(tournament) = lower($name) as is_named,
            venue_key = $key or lower(tournament) = lower($name) as is_own_name,
            max(jaro_winkler_similarity(name_key, $key)) as similarity
        from serving.event_names
        where
            event_id in (select event_id from core.matches where season = $season and not is_qualifying)
            and tour = coalesce($tour, tour) and coalesce(abs(start_date - cast($day as date)) <= $apart, true)
        group by event_id, tour, tournament, start_date, series, venue_key
        order by similarity desc, series desc, tour, start_date, event_id
        """,
        {
            **{"key": name_key(connection, tournament), "name": tournament.strip(), "season": season},
            **{"tour": tour, "day": day, "apart": _DAYS_APART},
        },
    ).df()
    named = events[events["is_named"]]
    if named.empty:
        similar = events.loc[events["similarity"] >= 0.8, "tournament"].unique()[:3]
        raise CourtcastError(
            f'The warehouse has no {f"{tour} " if tour else ""}event called "{tournament}" in {season}'
            f"{f' that starts near {day}' if day else ''}."
            + (f" Did you mean {' or '.join(similar)}?" if len(similar) else "")
        )
    for column in ("is_own_name", "series"):
        named = named[named[column] == named.groupby("tour")[column].transform("max")]
    if day and named["tour"].nunique() == 1:
        distance = (named["start_date"] - pd.Timestamp(day)).abs()
        named = named[distance == distance.min()]
    if len(named) > 1:
        options = [f"{row.tournament} ({row.tour}, {row.start_date:%Y-%m-%d})" for row in named.itertuples()]
        option = "--tour" if named["tour"].nunique() > 1 else "--date"
        raise CourtcastError(f'"{tournament}" could be {" or ".join(options[:_LISTED])}. Choose with {option}.')
    return str(named["event_id"].iloc[0])


def main_draw(connection: DuckDBPyConnection, event_id: str) -> pd.DataFrame:
    """In the order played. `first_day` is never later than the event's start where a match's day is a guess."""
    return connection.execute(
        """
        select
            matches.*,
            events.is_indoor,
            min(if(is_date_estimated, least(match_date, start_date), match_date)) over () as first_day
        from core.matches inner join core.events using (event_id)
        where event_id = ? and not is_qualifying
        order by played_order, match_id
        """,
        [event_id],
    ).df()
