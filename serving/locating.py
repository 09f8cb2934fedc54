"""Which of the warehouse's matches the rows of a user's list are, and which way round they have the players."""

from functools import cached_property

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.serving.cards.reading import Fixtures
from courtcast.serving.fixtures import named_pairs
from courtcast.serving.resolving import Resolver

_OF_THE_MATCH = """
    matches.match_id, status <> 'scheduled' as is_played, player1_id, player1_name, player2_id, player2_name
"""
# An id stays good after its match has been merged into another, or its fixture has been played.
_BY_ID = f"""
    with earlier_ids as (
        select old_match_id as given_id, match_id, false as is_exchanged from linking.moved_match_ids
        union all
        select fixture_id, arg_max(match_id, run_id), arg_max(is_exchanged, run_id) from serving.fixture_results
        group by fixture_id
    )
    select line, {_OF_THE_MATCH}, coalesce(is_exchanged, false) as is_exchanged
    from given left join earlier_ids using (given_id)
    inner join analytics.matches on coalesce(earlier_ids.match_id, given_id) = matches.match_id
"""
# Taken for a later match, a played one would see its own result. So a date may be a time zone off, or the event's first
# day, as Sackmann's are; and an estimated day may be further off still.
_BY_PAIR = f"""
    with meetings as (
        select
            line, {_OF_THE_MATCH}, player1 <> player1_id as is_exchanged,
            day - matches.match_date as days_after, coalesce(day = start_date, false) as is_first_day
        from (select *, cast(match_date as date) as day from given) as given
        inner join analytics.matches
            on least(player1, player2) = least(player1_id, player2_id)
            and greatest(player1, player2) = greatest(player1_id, player2_id)
        left join core.events using (event_id)
        where
            surface in (coalesce(cast(stated_surface as varchar), surface), 'unknown')
            and (days_after between if(is_date_estimated, -3, -1) and if(is_date_estimated, 6, 1) or is_first_day)
    ),
    habit as (select count_if(is_first_day) > 0.8 * count(distinct line) + 5 as has_first_days from meetings)
    select meetings.* exclude (days_after, is_first_day) from meetings, habit
    qualify row_number() over (
        partition by line order by has_first_days and is_first_day desc, abs(days_after), match_id
    ) = 1
"""


class Located:
    """`matches` has, by line, the rows that were found: `match_id`, `is_played`, `is_exchanged` and `is_by_id`.

    `others` are the rows that name a match which the warehouse lacks, `newcomers` a name in them that nobody has, and
    `faults` the reasons of the rest.
    """

    def __init__(self, connection: DuckDBPyConnection, listed: Fixtures) -> None:
        self._connection = connection
        blank = pd.Series(index=listed.cells.index, dtype="str")
        ids = blank if (written := listed.written_under("match_id")) is None else written.astype("str").str.strip()
        by_id = self._found(_BY_ID, ids.dropna().to_frame("given_id"))
        first = listed.written_under("player1_id", "player_id")
        first = (blank if first is None else first.astype("str").str.strip()).fillna(listed.cells["player1"])
        by_id["is_exchanged"] = self._sides(by_id, first[by_id.index])
        strangers = by_id.index[by_id["is_exchanged"].isna()]

        rest = listed.cells.drop(by_id.index)
        is_named = rest[["player1", "player2", "date"]].notna().all(axis="columns") | ids[rest.index].isna()
        is_named &= rest[["player1", "player2", "date"]].notna().any(axis="columns")
        named, unknown = rest.index[is_named], rest.index[~is_named]
        by_pair, self.newcomers = by_id[:0], blank[:0]
        if len(named):
            by_pair = self._found(_BY_PAIR, pairs := named_pairs(connection, listed.only(named), self.resolver))
            first_new, second_new = (pairs[side].str.extract("^new: (.*)")[0] for side in ("player1", "player2"))
            self.newcomers = first_new.fillna(second_new).dropna()
            self.resolver.tell()
        found = [by_id.drop(strangers).assign(is_by_id=True), by_pair.assign(is_by_id=False)]
        self.matches = pd.concat(found).astype({"is_exchanged": bool, "is_played": bool}).sort_index()
        self.others = listed.only(named.difference(by_pair.index))
        reasons = [
            '"' + first[strangers] + '" is not one of the two players of ' + ids[strangers],
            ("no match has the id " + ids[unknown]).fillna("the match_id is missing"),
            pd.Series({line: reason for line, reason in listed.unusable.items() if line not in listed.cells.index}),
        ]
        self.faults = pd.concat([some.astype(object) for some in reasons]).sort_index()

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self._connection)

    def _found(self, query: str, given: pd.DataFrame) -> pd.DataFrame:
        self._connection.register("given", given.rename_axis("line").reset_index())
        found = self._connection.sql(query).df().set_index("line")
        self._connection.unregister("given")
        return found

    def _sides(self, matches: pd.DataFrame, first: pd.Series) -> pd.Series:
        """Whether `first` is each match's player 2. Missing if it is neither player."""
        is_one, is_two = ((first == matches[f"player{n}_id"]) | (first == matches[f"player{n}_name"]) for n in (1, 2))
        sides = is_two.astype("boolean").where(is_one != is_two).mask(first.isna(), matches["is_exchanged"])
        if len(unclear := sides.index[sides.isna()]):
            self.resolver.players.prepare(first[unclear])
            fitting = {
                text: {player.player_id for player, fit in self.resolver.players.fits(text).items() if not fit.is_guess}
                for text in first[unclear].unique()
            }
            rows = zip(first[unclear], matches["player1_id"][unclear], matches["player2_id"][unclear], strict=True)
            sides[unclear] = [
                None if (one in fitting[text]) == (two in fitting[text]) else two in fitting[text]
                for text, one, two in rows
            ]
        return sides
