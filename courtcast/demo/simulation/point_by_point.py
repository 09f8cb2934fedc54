"""Plays matches one point at a time, so that scores and serve counts agree with each other."""

import numpy as np
from numba import njit

COMPLETED, RETIRED, WALKOVER = range(3)
STATUSES = ("completed", "retired", "walkover")
RETIREMENT_RATE = 0.025
WALKOVER_RATE = 0.005

# A player's scorecard: these counts, then five sets' games, then five sets' tie-break points.
SCORECARD = (
    *("aces", "double_faults", "serve_points", "first_serves_in", "first_serves_won", "second_serves_won"),
    *("service_games", "break_points_saved", "break_points_faced", "sets"),
    *(f"games_{number}" for number in range(1, 6)),
    *(f"tiebreak_{number}" for number in range(1, 6)),
)
ACES, DOUBLE_FAULTS, SERVE_POINTS, FIRST_IN, FIRST_WON, SECOND_WON = range(6)
SERVICE_GAMES, SAVED, FACED, SETS, GAMES = range(6, 11)
TIEBREAK = GAMES + 5
SCORECARD_WIDTH = len(SCORECARD)


@njit(cache=True)
def _serve_point(chance: float, card: np.ndarray, rng: np.random.Generator) -> bool:
    # The kind of serve is drawn given the outcome, which leaves the chance of the point exact.
    won, kind = rng.random() < chance, rng.random()
    card[SERVE_POINTS] += 1
    if won and kind < 0.70:
        card[FIRST_IN] += 1
        card[FIRST_WON] += 1
        card[ACES] += kind < 0.6 * (chance - 0.48)
    elif won:
        card[SECOND_WON] += 1
    elif kind < 0.48:
        card[FIRST_IN] += 1
    elif kind > 0.90:
        card[DOUBLE_FAULTS] += 1
    return won


@njit(cache=True)
def _holds_serve(chance: float, card: np.ndarray, rng: np.random.Generator) -> bool:
    won = lost = 0
    while max(won, lost) < 4 or abs(won - lost) < 2:
        is_break_point = lost >= 3 and lost > won
        point = _serve_point(chance, card, rng)
        card[FACED] += is_break_point
        card[SAVED] += is_break_point and point
        won += point
        lost += not point
    card[SERVICE_GAMES] += 1
    return won > lost


@njit(cache=True)
def _play(serve: np.ndarray, best_of: int, game_limit: int, cards: np.ndarray, rng: np.random.Generator) -> None:
    server = int(rng.random() < 0.5)
    for _ in range(game_limit):
        set_index = cards[0, SETS] + cards[1, SETS]
        games, points = cards[:, GAMES + set_index], cards[:, TIEBREAK + set_index]
        if games[0] == 6 and games[1] == 6:
            while max(points[0], points[1]) < 7 or abs(points[0] - points[1]) < 2:
                serving = (server + (points[0] + points[1] + 1) // 2) % 2
                points[serving if _serve_point(serve[serving], cards[serving], rng) else 1 - serving] += 1
            winner = int(points[1] > points[0])
        else:
            winner = server if _holds_serve(serve[server], cards[server], rng) else 1 - server
        games[winner] += 1
        server = 1 - server
        if games[winner] == 7 or (games[winner] == 6 and games[1 - winner] <= 4):
            cards[winner, SETS] += 1
            if cards[winner, SETS] > best_of // 2:
                return


@njit(cache=True)
def play_matches(
    serve: np.ndarray, best_of: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Play n matches, given each side's chance of winning a point on serve, shape (n, 2).

    Returns the winning side (n,), the status (n,) and the scorecards (n, 2, len(SCORECARD)).
    """
    count = len(serve)
    winners, statuses = np.zeros(count, np.int64), np.zeros(count, np.int64)
    cards = np.zeros((count, 2, SCORECARD_WIDTH), np.int16)
    for match in range(count):
        fate, game_limit = rng.random(), 13 * best_of
        if fate < WALKOVER_RATE:
            statuses[match], game_limit = WALKOVER, 0
        elif fate < WALKOVER_RATE + RETIREMENT_RATE:
            # No match ends within 11 games, so a quick winner is as likely to retire as anyone.
            statuses[match], game_limit = RETIRED, 1 + int(rng.random() * 11)
        _play(serve[match], best_of, game_limit, cards[match], rng)
        if statuses[match] == COMPLETED:
            winners[match] = cards[match, 1, SETS] > cards[match, 0, SETS]
        else:
            winners[match] = rng.random() < 0.5
    return winners, statuses, cards
