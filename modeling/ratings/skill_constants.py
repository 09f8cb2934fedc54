"""The skill filter's constants. The defaults are only where fitting starts."""

from typing import NamedTuple


class Constants(NamedTuple):
    # Where a newcomer starts, from the skill of rank 100: by the log of the rank, or else by the level.
    rank_slope: float = 0.55
    ranked_start: float = 0.0
    ranked_start_sd: float = 0.7
    start_itf: float = -4.0
    start_challenger: float = -4.0
    start_tour: float = -4.0
    start_sd: float = 1.2
    # How lasting skill moves in a year, and with each match.
    yearly_sd: float = 0.25
    youth_sd: float = 0.4
    youth_years: float = 3.0
    youth_drift: float = 0.5
    ageing_drift: float = 0.15
    unranked_drift: float = 0.2
    match_sd: float = 0.02
    match_gain: float = 0.0
    # The spread of the parts that fade, and the days in which they do.
    form_sd: float = 0.25
    form_days: float = 60.0
    hard_sd: float = 0.2
    clay_sd: float = 0.35
    grass_sd: float = 0.3
    indoor_sd: float = 0.15
    offset_days: float = 4000.0
    # Per log of the length of an absence.
    absence_form_loss: float = 0.1
    absence_sd: float = 0.15
    rank_pull: float = 0.3
    # The climb in log rank that shows that an absent player was playing.
    unseen_climb: float = 0.3
    retirement_penalty: float = 0.15
    # From a margin to a lead in skill, and its noise: by games alone, or with serve points.
    games_scale: float = 2.5
    games_bonus: float = 0.0
    games_sd: float = 1.8
    points_scale: float = 10.0
    points_games_scale: float = 0.0
    points_bonus: float = 0.0
    points_sd: float = 1.6
    length_power: float = 0.5
    result_weight: float = 0.2
    retirement_weight: float = 0.3
    # A precision of zero leaves prices out.
    price_precision: float = 0.0
    price_scale: float = 1.0
    # From a lead to a forecast.
    home_advantage: float = 0.1
    best_of_five_factor: float = 1.25
    forecast_scale: float = 1.0
    caution: float = 1.0
    # The limits of waiting, which the model `skill_features` reads too.
    free_days: float = 21.0
    longest_absence: float = 730.0
    most_years: float = 2.0
    unranked_rank: float = 2500.0
    par_rank: float = 100.0


NEVER_FITTED = frozenset({"free_days", "longest_absence", "most_years", "unranked_rank", "par_rank"})
# These may have either sign. The rest are fitted by their logarithms.
SIGNED = frozenset(
    {
        *("ranked_start", "start_itf", "start_challenger", "start_tour", "youth_drift", "ageing_drift"),
        *("unranked_drift", "match_gain", "absence_form_loss", "retirement_penalty"),
        *("games_bonus", "points_games_scale", "points_bonus", "length_power", "home_advantage"),
    }
)
