"""A Gaussian filter of each player's skill. Times `forecast_scale`, a lead in it is log-odds of winning.

A player's state has six parts with their full covariance: lasting skill (a random walk), form (which
fades in weeks), and offsets for hard, clay, grass and indoor courts (which fade in years). A match is
observed through its margin and its result and, in the informed filter, through its closing price.

Only differences in skill are observed, so the scale wanders over the decades. The filter follows the skill
of rank 100, its *par*: newcomers start relative to it, and the states that it returns are measured from it.
"""

from math import exp, log, pi, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd
from numba import njit
from numpy.typing import NDArray

from courtcast.modeling.ratings.skill_constants import Constants

SKILL, FORM, HARD, CLAY, GRASS, INDOOR = range(6)
PARTS = 6
STATE = (
    *("lasting_skill", "form", "hard_offset", "clay_offset", "grass_offset", "indoor_offset"),
    *("hard_variance", "clay_variance", "grass_variance", "yearly_drift", "yearly_variance"),
    *("surprise", "lasting_surprise", "log_rank", "is_itf", "missed_days"),
)
SURPRISE_MATCHES = 150
PAR_APPEARANCES, PAR_LOG_RANK = 4000, log(400)


class Matches(NamedTuple):
    """Arrays in the order that results became known. Those of two columns have the winner first."""

    players: NDArray
    day: NDArray
    surface: NDArray  # 0 hard, 1 clay, 2 grass, -1 unknown.
    is_indoor: NDArray
    tier: NDArray  # 0 ITF, 1 Challenger or qualifying, 2 tour.
    is_best_of_five: NDArray
    is_cut_short: NDArray
    home_lead: NDArray
    age: NDArray  # Like the rest, NaN where unknown.
    log_rank: NDArray
    games: NDArray
    serve_points: NDArray
    serve_points_won: NDArray
    price_log_odds: NDArray
    missed_days: NDArray  # The days of gaps in the files so far: above the ITF, and on it.

    def where(self, keep: NDArray) -> "Matches":
        return Matches(*(array[keep] for array in self))

    @classmethod
    def of(cls, frame: pd.DataFrame, rows: NDArray | slice = slice(None)) -> "Matches":
        """From the columns of the model `rating_inputs`."""

        def column(name: str, dtype: type) -> NDArray:
            return np.array(frame[name].to_numpy(dtype, na_value=np.nan if dtype is np.float32 else 0)[rows])

        def pair(name: str, dtype: type = np.float32) -> NDArray:
            return np.column_stack([column(f"winner_{name}", dtype), column(f"loser_{name}", dtype)])

        return cls(
            players=pair("number", np.int32),
            day=column("day_number", np.int32),
            surface=column("surface_number", np.int8),
            is_indoor=column("is_indoor", np.bool_),
            tier=column("tier", np.int8),
            is_best_of_five=column("is_best_of_five", np.bool_),
            is_cut_short=column("is_cut_short", np.bool_),
            home_lead=column("home_lead", np.float32),
            age=pair("age"),
            log_rank=pair("log_rank"),
            games=pair("games"),
            serve_points=pair("serve_points"),
            serve_points_won=pair("serve_points_won"),
            price_log_odds=column("price_log_odds", np.float32),
            missed_days=np.column_stack([column(f"{circuit}_missed_days", np.int32) for circuit in ("upper", "itf")]),
        )


@njit(cache=True, nogil=True)
def run_filter(matches: Matches, c: Constants, keeps_states: bool) -> tuple[NDArray, NDArray]:
    """Return the log-odds that each winner was given, and both players' `STATE` after each match."""
    count = len(matches.day)
    player_count = matches.players.max() + 1 if count else 0
    mean = np.zeros((player_count, PARTS))
    covariance = np.zeros((player_count, PARTS, PARTS))
    last_day = np.full(player_count, -1, np.int64)
    last_log_rank = np.full(player_count, np.nan)
    last_circuit, last_missed_days = np.zeros(player_count, np.int8), np.zeros(player_count, np.int32)
    lasting_surprise = np.zeros(player_count)
    par, par_count = 0.0, 0
    forecasts = np.empty(count)
    states = np.empty((count if keeps_states else 0, 2, len(STATE)), np.float32)
    weights, gain = np.zeros(PARTS), np.zeros((2, PARTS))
    for match in range(count):
        weights[:] = 0
        weights[SKILL] = weights[FORM] = 1
        weights[INDOOR] = matches.is_indoor[match]
        if matches.surface[match] >= 0:
            weights[HARD + matches.surface[match]] = 1

        lead, variance = c.home_advantage * matches.home_lead[match], 0.0
        for side in range(2):
            player = matches.players[match, side]
            age, log_rank = matches.age[match, side], matches.log_rank[match, side]
            days = matches.day[match] - last_day[player]
            if last_day[player] < 0:
                _start(mean, covariance, player, matches.tier[match], log_rank, par, c)
            elif days > 0:
                idle_days = days - (matches.missed_days[match, last_circuit[player]] - last_missed_days[player])
                yearly = _yearly_drift(age, log_rank, c), _yearly_variance(age, c)
                wait(mean, covariance, player, days, idle_days, yearly, log_rank, last_log_rank[player], par, c)
                if log_rank < PAR_LOG_RANK:
                    par_count = min(par_count + 1, PAR_APPEARANCES)
                    par += (mean[player, SKILL] - par - _skill_of_rank(log_rank, c)) / (par_count + 100)
            last_day[player] = max(last_day[player], matches.day[match])
            last_log_rank[player] = log_rank
            last_circuit[player] = matches.tier[match] == 0
            last_missed_days[player] = matches.missed_days[match, last_circuit[player]]
            for row in range(PARTS):
                total = 0.0
                for column in range(PARTS):
                    total += covariance[player, row, column] * weights[column]
                gain[side, row] = total
                variance += weights[row] * total
                lead += (1 - 2 * side) * weights[row] * mean[player, row]

        stretch = c.best_of_five_factor if matches.is_best_of_five[match] else 1.0
        forecasts[match] = c.forecast_scale * stretch * lead / sqrt(1 + c.caution * pi / 8 * stretch**2 * variance)
        new_lead, new_variance = _observe(matches, match, lead, variance, stretch, c)

        for side in range(2):
            player = matches.players[match, side]
            shift, shrinkage = (1 - 2 * side) * (new_lead - lead) / variance, (variance - new_variance) / variance**2
            for row in range(PARTS):
                mean[player, row] += gain[side, row] * shift
                for column in range(PARTS):
                    covariance[player, row, column] -= gain[side, row] * gain[side, column] * shrinkage
            covariance[player, SKILL, SKILL] += c.match_sd**2
            mean[player, SKILL] += c.match_gain
            if side == 1 and matches.is_cut_short[match]:
                mean[player, FORM] -= c.retirement_penalty
            if keeps_states:
                state = states[match, side]
                # Assigning to a slice would take numba seconds to compile.
                for part in range(PARTS):
                    state[part] = mean[player, part]
                state[SKILL] = mean[player, SKILL] - par
                for offset in range(HARD, INDOOR):
                    state[PARTS + offset - HARD] = _variance_on(covariance[player], offset)
                state[PARTS + 3] = _yearly_drift(matches.age[match, side], matches.log_rank[match, side], c)
                state[PARTS + 4] = _yearly_variance(matches.age[match, side], c)
                state[PARTS + 5] = (1 - 2 * side) / (1 + exp(forecasts[match]))
                lasting_surprise[player] += (state[PARTS + 5] - lasting_surprise[player]) / SURPRISE_MATCHES
                state[PARTS + 6] = lasting_surprise[player]
                state[PARTS + 7] = matches.log_rank[match, side]
                state[PARTS + 8], state[PARTS + 9] = last_circuit[player], last_missed_days[player]
    return forecasts, states


@njit(cache=True, inline="always")
def _start(
    mean: NDArray, covariance: NDArray, player: int, tier: int, log_rank: float, par: float, c: Constants
) -> None:
    """A newcomer starts by their rank or, with none, by the level that they enter at."""
    if np.isnan(log_rank):
        mean[player, SKILL] = par + (c.start_itf, c.start_challenger, c.start_tour)[tier]
        covariance[player, SKILL, SKILL] = c.start_sd**2
    else:
        mean[player, SKILL] = par + c.ranked_start + _skill_of_rank(log_rank, c)
        covariance[player, SKILL, SKILL] = c.ranked_start_sd**2
    covariance[player, FORM, FORM] = c.form_sd**2
    for offset in range(HARD, PARTS):
        covariance[player, offset, offset] = _offset_sd(offset, c) ** 2


@njit(cache=True, inline="always")
def wait(
    mean: NDArray,
    covariance: NDArray,
    player: int,
    days: int,
    idle_days: int,
    yearly: tuple[float, float],
    log_rank: float,
    last_log_rank: float,
    par: float,
    c: Constants,
) -> None:
    """Carry a state over `days`. `yearly` is the drift of lasting skill, and the variance that it gains."""
    form_kept, offset_kept = exp(-days / c.form_days), exp(-days / c.offset_days)
    for row in range(PARTS):
        row_kept = 1.0 if row == SKILL else form_kept if row == FORM else offset_kept
        mean[player, row] *= row_kept
        for column in range(PARTS):
            covariance[player, row, column] *= row_kept * (
                1.0 if column == SKILL else form_kept if column == FORM else offset_kept
            )
    years = min(days / 365, c.most_years)
    mean[player, SKILL] += yearly[0] * years
    covariance[player, SKILL, SKILL] += yearly[1] * years
    covariance[player, FORM, FORM] += c.form_sd**2 * (1 - form_kept**2)
    for offset in range(HARD, PARTS):
        covariance[player, offset, offset] += _offset_sd(offset, c) ** 2 * (1 - offset_kept**2)
    if idle_days <= c.free_days:
        return
    absence = log(min(idle_days, c.longest_absence) / c.free_days)
    # Whoever comes back with a better rank was not resting, but playing where the files do not reach.
    climb = 0.0
    if not np.isnan(log_rank):
        climb = (log(c.unranked_rank) if np.isnan(last_log_rank) else last_log_rank) - log_rank
    unseen = min(max(climb / c.unseen_climb, 0.0), 1.0)
    pull = unseen * (1 - exp(-c.rank_pull * absence))
    if pull > 0:
        mean[player, SKILL] += pull * (par + c.ranked_start + _skill_of_rank(log_rank, c) - mean[player, SKILL])
    mean[player, FORM] -= (1 - unseen) * c.absence_form_loss * absence
    covariance[player, FORM, FORM] += c.absence_sd**2 * absence


@njit(cache=True, inline="always")
def _observe(
    matches: Matches, match: int, lead: float, variance: float, stretch: float, c: Constants
) -> tuple[float, float]:
    """The winner's lead in skill and its variance, after the match."""
    if c.price_precision > 0 and not np.isnan(matches.price_log_odds[match]):
        priced = c.price_scale * matches.price_log_odds[match] / stretch
        lead, variance = _gaussian_step(lead, variance, priced, 1 / c.price_precision)
    won, lost = matches.games[match, 0], matches.games[match, 1]
    if not matches.is_cut_short[match] and won + lost > 0:
        games_margin = log((won + 2) / (lost + 2))
        shortness = (20 / (won + lost)) ** c.length_power
        if np.isnan(matches.serve_points[match, 0]):
            margin, noise = c.games_scale * games_margin + c.games_bonus, c.games_sd**2
        else:
            points_margin = (
                matches.serve_points_won[match, 0] / matches.serve_points[match, 0]
                - matches.serve_points_won[match, 1] / matches.serve_points[match, 1]
            )
            margin = c.points_scale * points_margin + c.points_games_scale * games_margin + c.points_bonus
            noise = c.points_sd**2
        lead, variance = _gaussian_step(lead, variance, margin, noise * shortness)
    # One Laplace step on the logistic likelihood of the result.
    weight = c.retirement_weight if matches.is_cut_short[match] else c.result_weight
    chance = 1 / (1 + exp(-stretch * lead))
    variance = 1 / (1 / variance + weight * stretch**2 * chance * (1 - chance))
    return lead + variance * weight * stretch * (1 - chance), variance


@njit(cache=True, inline="always")
def _gaussian_step(mean: float, variance: float, observed: float, noise: float) -> tuple[float, float]:
    share = variance / (variance + noise)
    return mean + share * (observed - mean), variance * (1 - share)


@njit(cache=True, inline="always")
def _skill_of_rank(log_rank: float, c: Constants) -> float:
    return -c.rank_slope * (log_rank - log(c.par_rank))


@njit(cache=True, inline="always")
def _offset_sd(offset: int, c: Constants) -> float:
    return (c.hard_sd, c.clay_sd, c.grass_sd, c.indoor_sd)[offset - HARD]


@njit(cache=True, inline="always")
def _yearly_drift(age: float, log_rank: float, c: Constants) -> float:
    if np.isnan(age):
        return c.unranked_drift if np.isnan(log_rank) else 0.0
    return c.youth_drift * _youth(age, c) - c.ageing_drift * (age - 25) / 10


@njit(cache=True, inline="always")
def _yearly_variance(age: float, c: Constants) -> float:
    return c.yearly_sd**2 + c.youth_sd**2 * _youth(22.0 if np.isnan(age) else age, c)


@njit(cache=True, inline="always")
def _youth(age: float, c: Constants) -> float:
    """1 at eighteen, and fading."""
    return exp((18 - max(age, 15)) / c.youth_years)


@njit(cache=True, inline="always")
def _variance_on(covariance: NDArray, offset: int) -> float:
    total = 0.0
    for row in (SKILL, FORM, offset):
        for column in (SKILL, FORM, offset):
            total += covariance[row, column]
    return total
