"""Finding a past event, and its main draw's matches."""

from datetime import date

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.serving.resolving import Resolver
from courtcast.warehouse.builds import require_build
from courtcast.warehouse.errors import CourtcastError

_LISTED = 6
_DAYS_APART = 6


def find_event(
    connection: DuckDBPyConnection, tournament: str, season: int, tour: str | None = None, day: date | None = None
) -> str:
    """The event's id. Of namesakes on a tour, the highest level is meant, unless `day` is in another's first week."""
    require_build(connection)
    resolver = Resolver(connection).events
    tour = tour or resolver.title(tournament).tour
    query = "select distinct event_id from core.matches where season = ? and not is_qualifying"
    of_season = {event_id for (event_id,) in connection.execute(query, [season]).fetchall()}
    ranks = {
        edition: (event.is_loose, -edition.series, event.cost, abs(edition.start_date - day).days if day else 0)
        for event in resolver.events(tournament)
        for edition in event.editions
        if edition.event_id in of_season
        and (tour in (None, edition.tour) or edition.tour == "other")
        and not (day and abs(edition.start_date - day).days > _DAYS_APART)
    }
    if not ranks:
        similar = [edition.tournament for edition in resolver.similar(tournament, tour)]
        raise CourtcastError(
            f'The warehouse has no {f"{tour} " if tour else ""}event called "{tournament}" in {season}'
            f"{f' that starts near {day}' if day else ''}."
            + (f" Did you mean {' or '.join(similar)}?" if similar else "")
        )
    best = {name: min(rank for one, rank in ranks.items() if one.tour == name) for name in {one.tour for one in ranks}}
    named = sorted(
        (one for one, rank in ranks.items() if rank == best[one.tour]), key=lambda one: (one.tour, one.start_date)
    )
    if len(named) > 1:
        options = [f"{one.tournament} ({one.tour}, {one.start_date})" for one in named]
        option = "--tour" if len(best) > 1 else "--date"
        raise CourtcastError(f'"{tournament}" could be {" or ".join(options[:_LISTED])}. Choose with {option}.')
    return named[0].event_id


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
