"""Who enters an event, and where they stand in its draw."""

from dataclasses import dataclass

import numpy as np

from courtcast.demo.simulation.schedule import QUALIFYING_DRAW_PER_PLACE, Event

_ATTENDANCE = {"slam": 0.97, "finals": 1.0, "masters": 0.9, "tour": 0.5}
_HOME_WILD_CARD_RATE = 0.9
_TOO_GOOD_FOR_CHALLENGERS = 0.25


@dataclass(frozen=True)
class Entries:
    """Player indexes. `direct` is in ranking order."""

    direct: np.ndarray
    wild_cards: np.ndarray
    qualifying: np.ndarray


def choose_entries(
    event: Event, free: np.ndarray, is_home: np.ndarray, is_rested: np.ndarray, rng: np.random.Generator
) -> Entries:
    """Choose among the `free` players, given in ranking order. The two masks cover all players."""
    standing = np.arange(len(free)) / len(free)
    if event.level == "challenger":
        reluctance = rng.random(len(free)) + (standing < _TOO_GOOD_FOR_CHALLENGERS)
    else:
        reluctance = standing + (rng.random(len(free)) > _ATTENDANCE[event.level])
    queue = np.argsort(reluctance, kind="stable")
    direct_places = event.draw_size - event.wild_cards - event.qualifiers
    direct, waiting = free[np.sort(queue[:direct_places])], free[queue[direct_places:]]

    is_favoured = is_home[waiting] & (rng.random(len(waiting)) < _HOME_WILD_CARD_RATE)
    invited = np.argsort(~is_favoured, kind="stable")[: event.wild_cards]
    wild_cards, waiting = waiting[invited], np.delete(waiting, invited)

    # Qualifying takes the weekend before, when last week's semi-finalists are still playing.
    qualifying = waiting[is_rested[waiting]][: event.qualifiers * QUALIFYING_DRAW_PER_PLACE]
    return Entries(direct, wild_cards, qualifying)


def make_draw(players: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Bracket order, in which neighbours meet. The first quarter of `players` are seeds, kept apart."""
    slots = [0]
    while len(slots) < len(players):
        slots = [slot for seed in slots for slot in (seed, 2 * len(slots) - 1 - seed)]
    seeds = len(players) // 4
    return np.concatenate([players[:seeds], rng.permutation(players[seeds:])])[slots]
