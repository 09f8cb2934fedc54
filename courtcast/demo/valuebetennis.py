"""Matches in Valuebetennis's layout, with that source's habits at about the rates seen in its files."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from courtcast.demo.files import write_csv
from courtcast.demo.notation import set_scores
from courtcast.demo.simulation.results import SIDES
from courtcast.demo.simulation.tour import SimulatedTour

# Shares of the rows, but of the players for names, and of the retirements for wrong winners.
CUT_SHORT, NO_TIME, WRONG_WINNER, LEGAL_NAME, TAGGED_NAME = 0.25, 0.06, 0.006, 0.1, 0.025
JUNIORS, UNKNOWN_PLAYER, DOUBLES, REPEATED, FUTURE = 0.006, 0.002, 0.001, 0.002, 0.001
LONGEST_SCORE = 20
# The days of the last season's year for which there are no rows.
GAP = range(285, 298)

_CATEGORIES = {
    "slam": "Grand Chelem",
    "masters": "Masters",
    "finals": "Masters",
    "tour": "Main tour",
    "team": "Coupe Davis / BJK Cup",
    "challenger": "Challenger",
    "itf": "ITF",
}
_SURFACES = {"hard": "dur", "clay": "terre battue", "grass": "gazon", "carpet": "moquette"}
_NAMED_ROUNDS = {"Q1": 1, "Q2": 2, "Q3": 3, "RR": 8, "QF": 9, "SF": 10, "BR": 11, "F": 12}
_FIRST_MAIN_DRAW_ROUND, _LAST_QUALIFYING_ROUND = 4, 3
_PLAYER_ID_OFFSET, _JUNIOR_ID_OFFSET = 10_000_000, 90_000_000
_EVENT = ["season", "tour", "event_number"]


def write_valuebetennis(tours: list[SimulatedTour], folder: Path) -> None:
    matches = pd.concat([simulated.matches for simulated in tours], ignore_index=True)
    write_seasons(matches.assign(score=set_scores(matches)), folder)


def write_seasons(matches: pd.DataFrame, folder: Path, seed: int = 0) -> None:
    """`matches` has the columns of a simulated tour's that are read here, and `score` from the winner's side."""
    rng = np.random.default_rng(seed)
    is_in_gap = (matches["season"] == matches["season"].max()) & matches["match_date"].dt.day_of_year.isin(GAP)
    matches = matches.assign(round_code=_round_codes(matches), event_id=matches.groupby(_EVENT).ngroup() + 1)
    matches = matches[~is_in_gap].sort_values("match_date", kind="stable", ignore_index=True)
    table = _match_table(matches, rng)
    table = pd.concat([table, _stray_rows(table, rng)]).sort_index(kind="stable")
    table.insert(0, "match_id", range(1, len(table) + 1))
    for season, rows in table.groupby(matches["season"][table.index].to_numpy()):
        write_csv(rows, folder / f"valuebetennis-matchs-{season}.csv", separator=";", encoding="utf-8-sig")


def _round_codes(matches: pd.DataFrame) -> pd.Series:
    def by_event(values: pd.Series) -> pd.Series:
        return values.groupby([matches[column] for column in _EVENT]).transform("max")

    places = pd.to_numeric(matches["round"].str.extract(r"^R(\d+)")[0])
    numbered = _FIRST_MAIN_DRAW_ROUND + (by_event(places) / places).map(np.log2)
    codes = matches["round"].map(_NAMED_ROUNDS).fillna(numbered)
    is_last_qualifying = codes == by_event(codes.where(codes <= _LAST_QUALIFYING_ROUND))
    return codes.mask(is_last_qualifying, _LAST_QUALIFYING_ROUND).astype(int)


def _match_table(matches: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    def some(share: float) -> np.ndarray:
        return rng.random(len(matches)) < share

    names = _legal_names(matches, rng)
    matches = matches.assign(**{f"{side}_name": matches[f"{side}_id"].map(names) for side in SIDES})
    is_winner_first, has_no_time = some(0.5), some(NO_TIME)

    def listed(position: int, name: str) -> np.ndarray:
        return np.where(is_winner_first == (position == 1), matches[f"winner_{name}"], matches[f"loser_{name}"])

    scores = matches["score"].mask(some(CUT_SHORT) & (matches["status"] == "completed"), matches["score"].map(_cut))
    scores = scores.where(is_winner_first, scores.str.replace(r"(\d+)-(\d+)", r"\2-\1", regex=True))
    # In the site's time zone, an event's evening matches can fall on the next day.
    hours = (2 + 7 * (matches["event_id"] % 3) + rng.integers(0, 12, len(matches))) * ~has_no_time
    winners = matches["winner_id"].mask(some(WRONG_WINNER) & (matches["status"] == "retired"), matches["loser_id"])
    is_challenger = matches["level"] == "challenger"
    return pd.DataFrame(
        {
            "date": matches["match_date"] + pd.to_timedelta(hours, unit="h"),
            "tournoi": (matches["tournament"] + " - " + matches["town"]).mask(
                is_challenger, matches["town"] + " Challenger"
            ),
            "tournoi_id": matches["event_id"],
            "categorie": matches["level"].map(_CATEGORIES),
            "genre": matches["tour"],
            "surface": matches["surface"].map(_SURFACES).mask(matches["level"] == "finals", "dur intérieur"),
            "tour": matches["round_code"],
            "joueur1": listed(1, "name"),
            "joueur1_id": listed(1, "id") + _PLAYER_ID_OFFSET,
            "joueur2": listed(2, "name"),
            "joueur2_id": listed(2, "id") + _PLAYER_ID_OFFSET,
            "cote1_ouverture": listed(1, "odds_pinnacle_opening"),
            "cote2_ouverture": listed(2, "odds_pinnacle_opening"),
            "cote1_cloture": listed(1, "odds_pinnacle"),
            "cote2_cloture": listed(2, "odds_pinnacle"),
            "vainqueur_id": winners + _PLAYER_ID_OFFSET,
            "score": scores.str[:LONGEST_SCORE].mask(has_no_time, ""),
            "duree_min": matches["minutes"].astype("Int64").mask(has_no_time | (matches["status"] == "walkover")),
        }
    )


def _cut(score: str) -> str:
    """The score one game before the end."""
    return re.sub(r"(\d+)-(\d+)(\(\d+\))?$", lambda last: f"{max(int(last[1]) - 1, 0)}-{last[2]}", score)


def _legal_names(matches: pd.DataFrame, rng: np.random.Generator) -> pd.Series:
    """Each player's name by id. Some gain a middle name, a second surname or a namesake's tag."""
    names = pd.concat([matches.set_index(f"{side}_id")[f"{side}_name"] for side in SIDES]).groupby(level=0).first()
    words, chance = names.str.partition(" "), rng.random(len(names))
    middle_names, surnames = (rng.permutation(words[part].to_numpy()) for part in (0, 2))
    forms = [
        words[0] + " " + middle_names + " " + words[2],
        names + " " + surnames,
        words[0] + " " + middle_names + " " + words[2] + " " + surnames,
    ]
    legal = np.choose(rng.integers(len(forms), size=len(names)), [form.to_numpy(object) for form in forms])
    tagged = names + rng.choice([" (ESP)", " (2003)", " 2"], len(names))
    return names.mask(chance < LEGAL_NAME, legal).mask(chance > 1 - TAGGED_NAME, tagged)


def _stray_rows(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Rows that are not another professional match. Each has the index of the row that it was made from."""

    def some(rows: pd.DataFrame, share: float) -> pd.DataFrame:
        return rows.sample(min(int(np.ceil(share * len(table))), len(rows)), random_state=rng)

    juniors = some(table[(table["categorie"] == "Grand Chelem") & (table["tour"] == _FIRST_MAIN_DRAW_ROUND)], JUNIORS)
    ids = ["tournoi_id", "joueur1_id", "joueur2_id", "vainqueur_id"]
    juniors[ids] += _JUNIOR_ID_OFFSET
    for name in ("joueur1", "joueur2"):
        juniors[name] = juniors[name].str.replace(r"(\w+)", r"Mac\1", regex=True).str.title()
    doubles = some(table, DOUBLES)
    return pd.concat(
        [
            juniors.assign(tournoi=juniors["tournoi"].str.replace(r" - .*", " (juniors)", regex=True), categorie=""),
            some(table, UNKNOWN_PLAYER).assign(joueur1="Unknown Player"),
            doubles.assign(joueur1=doubles["joueur1"] + "/" + doubles["joueur2"]),
            some(table, REPEATED),
            some(table, FUTURE).assign(date=pd.Timestamp("2199-01-01 12:00")),
        ]
    )
