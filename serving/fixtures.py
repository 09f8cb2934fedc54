"""Features for matches that are not in the warehouse, by the same SQL that built the training features."""

import logging
from dataclasses import dataclass
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from courtcast.modeling.resolver.readings import nobody_called
from courtcast.serving.cards.reading import Fixtures
from courtcast.serving.resolving import Resolved, Resolver
from courtcast.warehouse.builds import require_build
from courtcast.warehouse.database import scalar
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.outside.declarations import changed_tables
from courtcast.warehouse.snapshots import Dataset
from courtcast.warehouse.sources.limits import refuse_above

log = logging.getLogger("courtcast")

MOST_FIXTURES = 1_000_000
# With no name at all, two players who met last week would be taken to be still at that event.
UNNAMED_EVENT = "Unnamed draw"
_FAULTS_LISTED = 10
_ASKED = ["player1", "player2", "match_date", "stated_tour", "tournament", "stated_level", "named_round"]
_ANSWERED = ["player1", "player2", "tour", "tournament", "edition_id", "level", "fault", "unknown_event"]
# Each price under its column in a card, and in the model `fixture_cells`.
PRICES = {
    **{"total": "total_line", "over_odds": "over_price", "under_odds": "under_price", "handicap": "handicap_line"},
    **{f"handicap_odds{side}": f"handicap_price{side}" for side in (1, 2)},
}


@dataclass(frozen=True)
class Identified:
    """`matches` has the sound rows, in order, each with its `line`. `faults` has the others' reasons, by line."""

    matches: pd.DataFrame
    faults: pd.Series


def serve(connection: DuckDBPyConnection, fixtures: Fixtures, resolver: Resolver | None = None) -> Dataset:
    """One row out per row in, in the same order, or an error that names each faulty line."""
    identified = identify(connection, fixtures, resolver=resolver)
    raise_faults(identified.faults, fixtures.place)
    return with_features(connection, identified.matches)


def with_features(connection: DuckDBPyConnection, matches: pd.DataFrame, query: str = "features_query") -> Dataset:
    """For the matches that `identify` has just given."""
    for name in changed_tables(connection):
        log.warning("The table %s has changed since it was loaded. `courtcast build` brings in its new rows.", name)
    features = connection.sql(scalar(connection, f"select {query} from lineage.serving_queries")).df()
    if not features["match_id"].is_unique:
        raise CourtcastError("A feature model gives more than one row for a match.")
    return Dataset(
        matches, features.set_index("match_id").loc[matches["match_id"]].reset_index(drop=True).astype("float32")
    )


def identify(
    connection: DuckDBPyConnection,
    fixtures: Fixtures,
    allows_newcomers: bool = False,
    resolver: Resolver | None = None,
    is_quiet: bool = False,
) -> Identified:
    """Who plays, where, when and at what prices. The sound rows are left in the table `resolved_fixtures` too."""
    parsed = parse_cells(connection, fixtures)
    resolver = resolver or Resolver(connection)
    is_sound = parsed["fault"].isna() & ~parsed.index.isin(list(fixtures.unusable))
    answers = _resolve(resolver, parsed[is_sound], allows_newcomers)
    sound = answers[answers["fault"].isna()]
    cells = fixtures.cells.loc[sound.index].assign(**sound[["player1", "player2", "tour", "tournament", "edition_id"]])
    spine = _run_up_to(connection, "fixture_spine", cells.fillna({"level": sound["level"]}), fixtures.date_order)
    connection.execute("delete from resolved_fixtures where fault is not null")

    unknown = sound["unknown_event"].dropna()
    lacks_surface = unknown[unknown.index.isin(spine.index[spine["surface"].isna()])] + ", so the surface must be given"
    found = [pd.Series(fixtures.unusable), parsed["fault"], answers["fault"], lacks_surface, spine["fault"]]
    faults = pd.concat([some.dropna().astype(object) for some in found])
    matches = spine[spine["fault"].isna()]
    if not is_quiet:
        resolver.tell()
        for message in unknown[unknown.index.isin(matches.index)].unique()[:_FAULTS_LISTED]:
            log.warning("T%s, so its level, host and format are guesses.", message[1:])
    as_written = fixtures.cells[["bookmaker"]].assign(has_round=fixtures.cells["round"].notna())
    matches = matches.join(_prices(parsed).join(as_written)).assign(is_event_unknown=matches.index.isin(unknown.index))
    return Identified(matches.reset_index(), faults[~faults.index.duplicated()].sort_index())


def named_pairs(connection: DuckDBPyConnection, fixtures: Fixtures, resolver: Resolver) -> pd.DataFrame:
    """By line: the ids `player1` and `player2`, the `match_date` and the `stated_surface`, where they can be read."""
    parsed = parse_cells(connection, fixtures)
    parsed = parsed[parsed["fault"].isna()]
    answers = _resolve(resolver, parsed, allows_newcomers=True)
    return answers[["player1", "player2"]].astype("str").join(parsed[["match_date", "stated_surface"]])


def parse_cells(connection: DuckDBPyConnection, fixtures: Fixtures) -> pd.DataFrame:
    """The rows of the model `fixture_cells`, by line."""
    refuse_above(MOST_FIXTURES, len(fixtures.cells), "fixtures", "The list")
    require_build(connection)
    return _run_up_to(connection, "fixture_cells", fixtures.cells.assign(edition_id=None), fixtures.date_order)


def fault_lines(faults: pd.Series, place: str | None) -> list[str]:
    """`faults` is indexed by line."""
    return [f"{place} {line}: {fault}." if place else f"{fault}." for line, fault in faults.dropna().items()]


def raise_faults(faults: pd.Series, place: str | None) -> None:
    if lines := fault_lines(faults, place):
        more = [f"{len(lines) - _FAULTS_LISTED} more have faults."] if len(lines) > _FAULTS_LISTED else []
        raise CourtcastError("\n".join(lines[:_FAULTS_LISTED] + more))


def _run_up_to(connection: DuckDBPyConnection, model: str, cells: pd.DataFrame, date_order: str | None) -> pd.DataFrame:
    # The stored query has a step for each of dbt's serving models, and ends by selecting from the last.
    steps = scalar(connection, "select fixtures_query from lineage.serving_queries").rpartition("select")[0]
    columns = {name: pa.array(column, pa.string(), from_pandas=True) for name, column in cells.items()}
    columns["date_order"] = pa.repeat(pa.scalar(date_order, pa.string()), len(cells))
    connection.register("given_fixtures", pa.table({"line": pa.array(cells.index, pa.int32()), **columns}))
    try:
        connection.execute(f"create or replace temporary table resolved_fixtures as {steps} from served_{model}")
    finally:
        connection.unregister("given_fixtures")
    return connection.sql("from resolved_fixtures order by line").df().set_index("line")


def _resolve(resolver: Resolver, parsed: pd.DataFrame, allows_newcomers: bool) -> pd.DataFrame:
    asked = parsed[_ASKED].assign(match_date=parsed["match_date"].dt.date).astype(object)
    rows = asked.where(asked.notna(), None).to_numpy().tolist()
    resolver.players.prepare(name for row in rows for name in row[:2])
    answers = [_answer(resolver, allows_newcomers, *row) for row in rows]
    return pd.DataFrame(answers, index=parsed.index, columns=_ANSWERED, dtype=object)


def _answer(resolver: Resolver, allows_newcomers: bool, first: str, second: str, *setting: Any) -> tuple:
    day, tour, title, level, round_name = setting
    is_qualifying = round_name is not None and round_name[1:].isdigit() and round_name[0] == "Q"
    is_unnamed = title == UNNAMED_EVENT
    resolved = resolver.read([first, second], day, tour, None if is_unnamed else title, level, is_qualifying)
    if not (fault := _fault(resolver, resolved, allows_newcomers)):
        resolver.note([first, second], resolved)
    return (
        *(reading.lookup for reading in resolved.players),
        *(resolved.tour, title if is_unnamed else resolved.tournament, resolved.edition and resolved.edition.event_id),
        *(resolved.level, fault, resolved.unknown_event),
    )


def _fault(resolver: Resolver, resolved: Resolved, allows_newcomers: bool) -> str | None:
    if resolved.tour and resolved.tour not in resolver.players.roster.last_days:
        return f"the warehouse has no {resolved.tour} results"
    for reading in resolved.players:
        if reading.fault or not (reading.player or reading.is_declared_new or allows_newcomers):
            return reading.fault or nobody_called(reading.name)
    if resolved.tour is None:
        first, second = resolved.players
        return f'neither "{first.name}" nor "{second.name}" is known, so the tour must be given'
    return resolved.event_doubt


def _prices(parsed: pd.DataFrame) -> pd.DataFrame:
    if "total_line" not in parsed and parsed[["total", "handicap", "start"]].notna().any(axis=None):
        log.warning("Until `courtcast retrain` upgrades this warehouse, lines and start times are not read.")
    prices = parsed.reindex(columns=list(PRICES.values())).set_axis(list(PRICES), axis="columns").astype(float)
    for side in (1, 2):
        kinds = [f"player{side}_{kind}" for kind in ("odds", "best_odds", "pinnacle_odds")]
        prices[f"odds{side}"] = parsed[kinds].astype(float).bfill(axis="columns").iloc[:, 0]
    return prices.assign(starts_at=pd.to_datetime(parsed.reindex(columns=["starts_at"])["starts_at"]))
