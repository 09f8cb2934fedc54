"""Bringing a draw up to date with the results that are loaded."""

import logging
from dataclasses import dataclass
from datetime import date
from itertools import groupby

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.modeling.draws.bracket import meeting_rounds, round_names
from courtcast.serving.draws.draw import Setting
from courtcast.serving.draws.entries import Kind

log = logging.getLogger("courtcast")

_RECENT_MATCHES = """
    select
        event_id, events.tournament, match_date, round,
        if(player1_won, [player1_id, player2_id], [player2_id, player1_id]),
        if(player1_won, [player1_name, player2_name], [player2_name, player1_name])
    from core.matches inner join core.events using (event_id)
    where
        matches.tour = $tour and not is_qualifying and round <> 'BR' and match_date between $day - 21 and $day - 1
        and coalesce(venue_key = $venue, true)
        and (round = 'F' or list_contains($ids, player1_id) or list_contains($ids, player2_id))
    order by start_date, event_id, played_order, match_id
"""
# An event that was not named must be under way, and have paired two of the players, to be this one.
_DAYS_BETWEEN_ROUNDS = 3


@dataclass(frozen=True)
class Result:
    event_id: str
    tournament: str
    day: date
    round: str
    player_ids: list[str]
    names: list[str]


def advanced(connection: DuckDBPyConnection, places: pd.DataFrame, setting: Setting, venue: str | None) -> pd.DataFrame:
    """`places` with `rounds_won` by the results before the draw's day, and with late entrants named."""
    listed = set(places["player_id"].dropna())
    asked = {"tour": setting.tour, "day": setting.day, "venue": venue, "ids": list(listed)}
    results = [Result(*row) for row in connection.execute(_RECENT_MATCHES, asked).fetchall()]
    for _, of_event in groupby(results, key=lambda result: result.event_id):
        played = list(of_event)
        is_over = any(result.round == "F" for result in played)
        is_under_way = not is_over and (setting.day - played[-1].day).days <= _DAYS_BETWEEN_ROUNDS
        if venue is None and not (is_under_way and any(listed.issuperset(result.player_ids) for result in played)):
            continue
        bracket = _Bracket(places, played)
        # Last week's event in the same town shares some players, and may share a pairing.
        if bracket.is_played_out() and (not is_over or 4 * bracket.applied >= 3 * (bracket.player_count - 1)):
            places = bracket.places
            log.info(
                "The draw is advanced by %d loaded results of %s.",
                bracket.applied,
                played[0].tournament or "its players",
            )
            for note in bracket.notes:
                log.info("%s", note)
        elif venue is not None and not is_over and not bracket.is_consistent:
            log.warning("The loaded results of %s do not fit this draw, and are left out of it.", played[0].tournament)
    return places


class _Bracket:
    def __init__(self, places: pd.DataFrame, results: list[Result]) -> None:
        self.places = places.copy()
        self.notes: list[str] = []
        self.applied = self._inferred = 0
        self.is_consistent = True
        self.player_count = int((places["kind"] != Kind.BYE).sum())
        self._meetings = meeting_rounds(len(places))
        self._has_played = {player for result in results for player in result.player_ids}
        self._reached = places["rounds_won"].to_numpy().copy()
        self._is_out = np.zeros(len(places), bool)
        for result in results:
            self._apply(result)
        self.places["rounds_won"] = self._reached

    def is_played_out(self) -> bool:
        """A result or two may be missing, since the players of a later match must have won to get there."""
        return self.is_consistent and self.applied > 0 and 2 * self._inferred <= self.applied + 1

    def _apply(self, result: Result) -> None:
        places = {player_id: place for place, player_id in enumerate(self.places["player_id"])}
        winner, loser = map(places.get, result.player_ids)
        if winner is None and loser is not None:
            winner = self._admit(result, 0, loser)
        elif loser is None and winner is not None:
            loser = self._admit(result, 1, winner)
        if winner is None or loser is None:
            return
        stage = self._meetings[winner, loser]
        rivals = (self._meetings[winner] < stage) | (self._meetings[loser] < stage)
        rivals[[winner, loser]] = False
        if (
            self._is_out[[winner, loser]].any()
            or self._reached[[winner, loser]].max() > stage
            or (self._reached[rivals] >= stage).any()
        ):
            self.is_consistent = False
            return
        self._inferred += 2 * stage - self._reached[winner] - self._reached[loser]
        self._reached[[winner, loser]] = stage + 1, stage
        self._is_out[loser] = True
        self.applied += 1

    def _admit(self, result: Result, side: int, opponent: int) -> int | None:
        """The place of someone who is not on the list: a qualifier, or a lucky loser in a first round."""
        stage = self._reached[opponent]
        across = self.places[(self._meetings[opponent] == stage) & ~self._is_out]
        open_places = across[across["kind"] == Kind.QUALIFIER]
        if stage == 0 and result.round == round_names(len(self.places))[0]:
            open_places = across[(across["kind"] != Kind.BYE) & ~across["player_id"].isin(self._has_played)]
        if open_places.empty:
            return None
        place, listed = int(open_places.index[0]), open_places.iloc[0]
        player_id, name = result.player_ids[side], result.names[side]
        cells = {"kind": Kind.PLAYER, "player_id": player_id, "player_name": name, "lookup": player_id}
        if listed["kind"] == Kind.PLAYER:
            self.notes.append(f"{name} has played in the place of {listed['player_name']}.")
            cells["tag"] = "LL"
        self.places.loc[[place], list(cells)] = pd.DataFrame([cells], [place])
        self._reached[place] = stage
        return place
