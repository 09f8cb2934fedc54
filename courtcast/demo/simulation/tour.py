"""Runs a whole tour, week by week."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from courtcast.demo.simulation.entries import choose_entries
from courtcast.demo.simulation.names import COUNTRIES, NameMaker
from courtcast.demo.simulation.players import invent_players
from courtcast.demo.simulation.rankings import Rankings
from courtcast.demo.simulation.results import tabulate_matches
from courtcast.demo.simulation.schedule import Event, first_monday, invent_events, places_needed
from courtcast.demo.simulation.skills import Skills
from courtcast.demo.simulation.tournament import PlayedRound, Tournament

TOURS = ("atp", "wta")


@dataclass(frozen=True)
class SimulatedTour:
    tour: str
    players: pd.DataFrame
    matches: pd.DataFrame
    rankings: pd.DataFrame


def simulate_tour(tour: str, first_season: int, last_season: int, size: float, seed: int) -> SimulatedTour:
    """Simulate about `1560 * size` matches a season, and never fewer than about 280."""
    rng = np.random.default_rng([seed, TOURS.index(tour)])
    names = NameMaker(rng)
    events = invent_events(tour, size, names, rng)
    # One unrecorded season first, so that the records open with a full ranking list.
    seasons = range(first_season - 1, last_season + 1)
    start, opening, end = (first_monday(season) for season in (seasons.start, first_season, seasons.stop))
    players = invent_players(tour, places_needed(events, size), start, end, names, rng)
    events_by_monday = defaultdict(list)
    for season in seasons:
        for event in events:
            events_by_monday[first_monday(season) + 7 * event.week].append(event)

    circuit = _Circuit(tour, players, rng)
    rounds, lists = [], []
    for monday in range(start, end, 7):
        played = circuit.play_week(monday, events_by_monday[monday])
        if monday >= opening:
            rounds += played
            # A slam's second Monday has no list: its points are not yet earned.
            if not any(event.level == "slam" for event in events_by_monday[monday - 7]):
                lists.append(circuit.ranking_list(monday))

    rankings = pd.DataFrame(np.concatenate(lists), columns=["ranking_date", "rank", "player_id", "points"])
    rankings["ranking_date"] = pd.to_datetime(rankings["ranking_date"], unit="D")
    rankings = rankings[rankings["ranking_date"].dt.year <= last_season]
    return SimulatedTour(tour, players, tabulate_matches(rounds, players, rng), rankings)


class _Circuit:
    """What carries over from one week to the next."""

    def __init__(self, tour: str, players: pd.DataFrame, rng: np.random.Generator) -> None:
        self._rng = rng
        self._ids = players["player_id"].to_numpy()
        self._debut_day, self._end_day = players["debut_day"].to_numpy(), players["end_day"].to_numpy()
        self._is_from = {country: (players["country"] == country).to_numpy() for country in COUNTRIES}
        self._last_played = self._debut_day - 7
        self._skills = Skills(tour, players, rng)
        self._rankings = Rankings(len(players))

    def play_week(self, monday: int, events: list[Event]) -> list[PlayedRound]:
        self._skills.start_week(monday)
        self._rankings.start_week((self._debut_day <= monday) & (monday < self._end_day))
        is_rested = self._last_played < monday - 2
        order, rounds = self._rankings.order, []
        is_free = np.ones(len(self._ids), bool)
        for event in events:
            is_home = self._is_from[event.country]
            entries = choose_entries(event, order[is_free[order]], is_home, is_rested, self._rng)
            tournament = Tournament(event, monday, is_home, self._skills, self._rankings, self._rng)
            for played in tournament.play(entries):
                is_free[played.players] = False
                self._last_played[played.players] = played.days[:, None]
                rounds.append(played)
        return rounds

    def ranking_list(self, monday: int) -> np.ndarray:
        rank, points, order = self._rankings.rank, self._rankings.points, self._rankings.order
        ranked = order[rank[order] > 0]
        return np.column_stack([np.full(len(ranked), monday), rank[ranked], self._ids[ranked], points[ranked]])
