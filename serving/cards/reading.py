"""A card as text cells under our column names, from a file or a frame."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import pyarrow as pa

from courtcast.modeling.resolver.event_titles import title_of
from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import load_settings
from courtcast.warehouse.sources.headers import column_names
from courtcast.warehouse.sources.layouts import LAYOUTS_BY_NAME, Layout, aliases_of, with_variants
from courtcast.warehouse.sources.limits import MAX_CELL_CHARACTERS, overlong
from courtcast.warehouse.sources.tables import read_table

log = logging.getLogger("courtcast")

PRICE_COLUMNS = (
    *(f"{name}{side}" for name in ("odds", "best_odds", "pinnacle_odds", "handicap_odds") for side in (1, 2)),
    *("total", "over_odds", "under_odds", "handicap"),
)
_COLUMNS = (
    *("date", "start", "time", "tour", "tournament", "sport_key", "level", "surface", "round", "best_of", "bookmaker"),
    *("player1", "player2", "pairing", "kind", "entry1", "entry2", *PRICE_COLUMNS),
)
_FEEDS_HEADERS = {
    "date": "day event_date",
    "start": "start_time commence_time starts_at starts start_date start_timestamp date_time scheduled kickoff",
    "time": "match_time",
    "tour": "circuit gender",
    "tournament": "competition league league_name",
    "sport_key": "sport_title",
    "bookmaker": "book bookie sportsbook",
    "kind": "type match_type event_type discipline category",
    "player1": "player",
    "player2": "opponent",
    "pairing": "match fixture matchup players",
    "odds1": "price1 home_price player1_price moneyline1 ml1 home_ml 1",
    "odds2": "price2 away_price player2_price moneyline2 ml2 away_ml opponent_odds 2",
    "total": "total_games total_line games_line over_under",
    "over_odds": "over odds_over over_price",
    "under_odds": "under odds_under under_price",
    "handicap": "spread handicap_line game_handicap handicap1",
    "handicap_odds1": "handicap1_odds spread_odds1",
    "handicap_odds2": "handicap2_odds spread_odds2",
}
FIXTURES = Layout(
    name="fixtures",
    source="fixtures",
    columns=_COLUMNS,
    required=frozenset(["date", "player1", "player2"]),
    date_columns=("date", "start", "time"),
    aliases={alias: name for alias, name in LAYOUTS_BY_NAME["plain_matches"].aliases.items() if name in _COLUMNS}
    | aliases_of(_FEEDS_HEADERS),
    keeps_written_columns=True,
)
# For lists of matches that the warehouse may hold already.
_OR_BY_ID = replace(
    FIXTURES,
    columns=(*_COLUMNS, "match_id"),
    aliases=FIXTURES.aliases | aliases_of({"player1": "player1_id player_id", "player2": "player2_id opponent_id"}),
)
_OTHER_REQUIRED = ("start player1 player2", "time player1 player2", "date pairing", "start pairing")
_VERSUS = "(?i)^(.+?) (?:vs\\.?|v|@|[-\u2013\u2014]) (.+)$"


@dataclass(frozen=True)
class Fixtures:
    """`cells` is text under the columns of `FIXTURES`, and `written` is the user's own columns. Both go by line.

    `place` precedes a line number in messages. `unusable` has a reason for each line that is no singles match.
    """

    cells: pd.DataFrame
    written: pd.DataFrame
    place: str | None
    date_order: str | None
    unusable: dict[int, str]

    @property
    def unread_headers(self) -> list[str]:
        headers = list(map(str, self.written.columns))
        return [
            header
            for header, name in zip(headers, column_names(headers, FIXTURES), strict=True)
            if name not in _COLUMNS
        ]

    def written_under(self, *names: str) -> pd.Series | None:
        """The first of these columns that there is, however its header is spelt."""
        found = column_names(list(map(str, self.written.columns)), replace(FIXTURES, columns=names, aliases={}))
        return next((self.written.iloc[:, found.index(name)] for name in names if name in found), None)

    def only(self, lines: pd.Index) -> "Fixtures":
        unusable = {line: reason for line, reason in self.unusable.items() if line in lines}
        return replace(self, cells=self.cells.loc[lines], written=self.written.loc[lines], unusable=unusable)


def _layouts(allows_ids: bool, mapping: dict[str, str]) -> tuple[Layout, ...]:
    layout = replace(_OR_BY_ID if allows_ids else FIXTURES, mapping=mapping)
    return with_variants(layout, *_OTHER_REQUIRED, *["match_id"] * allows_ids)


def read_fixtures(
    path: Path, date_order: str | None, encoding: str | None = None, allows_ids: bool = False
) -> Fixtures:
    mapping = {header: column for header, column in load_settings().columns.items() if column in _COLUMNS}
    table = read_table(path, _layouts(allows_ids, mapping), date_order, encoding)
    for note in table.notes:
        log.info("%s", note)
    if table.row_count == 0:
        raise CourtcastError(f"{path} has a header but no fixtures.")
    if unread := [name for name in table.other_columns if "odd" in name or "price" in name]:
        log.warning("Not read as odds: %s. The columns for odds are odds1 and odds2.", ", ".join(unread))
    cells = table.rows.select(["line", *_COLUMNS]).to_pandas().set_index("line")
    written = pa.table(table.written_columns).to_pandas().set_axis(cells.index)
    unreadable = {fault.line: fault.reason for fault in table.unreadable}
    return Fixtures(_tidied(cells), written, f"{path} line", table.date_order, _doubles(cells) | unreadable)


def fixtures_from(frame: pd.DataFrame, place: str | None = "Row", allows_ids: bool = False) -> Fixtures:
    """Rows are numbered from 0."""
    written = frame.reset_index(drop=True).rename_axis("line")
    layouts = _layouts(allows_ids, {})
    named = written.set_axis(column_names(list(map(str, frame.columns)), layouts[0]), axis="columns")
    if not any(layout.required <= set(named.columns) for layout in layouts):
        missing = ", ".join(sorted(FIXTURES.required - set(named.columns)))
        raise CourtcastError(
            f"The frame needs the columns player, opponent and date{', or match_id' * allows_ids}. It lacks {missing}."
        )
    named = named.loc[:, named.columns.isin(_COLUMNS) & ~named.columns.duplicated()]
    cells = {name: column.astype("str").str.strip().replace("", None) for name, column in named.items()}
    for name, column in cells.items():
        if (is_long := column.str.len() > MAX_CELL_CHARACTERS).any():
            raise CourtcastError((f"{place} {is_long.argmax()}: " if place else "") + f"{overlong(str(name))}.")
    blank = pd.Series(index=written.index, dtype="str")
    every_cell = pd.DataFrame(dict.fromkeys(_COLUMNS, blank) | cells)
    return Fixtures(_tidied(every_cell), written, place, None, _doubles(every_cell))


def split_pairing(pairings: pd.Series) -> pd.DataFrame:
    """The two names in each "A v B", in columns 0 and 1."""
    return pairings.astype("str").str.extract(_VERSUS)


def _doubles(cells: pd.DataFrame) -> dict[int, str]:
    columns = [cells[name] for name in ("tour", "tournament", "level", "round", "kind") if cells[name].notna().any()]
    lines = (line for column in columns for line in column.index[column.str.contains("(?i)doubles")])
    return dict.fromkeys(lines, "it is a doubles match")


def _tidied(cells: pd.DataFrame) -> pd.DataFrame:
    """What feeds spread over other columns, or run together in one, goes where the SQL looks for it."""
    start = cells["start"].fillna(cells["time"])
    cells = cells.assign(
        date=cells["date"].fillna(start), start=start, tournament=cells["tournament"].fillna(cells["sport_key"])
    )
    if cells["pairing"].notna().any():
        cells = cells.fillna(split_pairing(cells["pairing"]).set_axis(["player1", "player2"], axis="columns"))
    # Such as "ATP Challenger" or "tennis_wta_french_open".
    for column in ("tour", "sport_key"):
        titles = {text: title_of(text) for text in cells[column].dropna().unique()}
        if told := {text: title for text, title in titles.items() if title.tour or title.level}:
            tours, levels = (
                cells[column].map({text: getattr(title, part) for text, title in told.items()}).astype("str")
                for part in ("tour", "level")
            )
            stated = cells["tour"].mask(cells["tour"].isin(list(told)))
            cells = cells.assign(tour=stated.fillna(tours), level=cells["level"].fillna(levels))
    return cells
