"""Turns played rounds into one table of matches."""

import numpy as np
import pandas as pd

from courtcast.demo.simulation.bookmakers import quote_odds
from courtcast.demo.simulation.point_by_point import SCORECARD, STATUSES
from courtcast.demo.simulation.tournament import ENTRY_CODES, PlayedRound
from courtcast.modeling.points.exact import match_probability
from courtcast.modeling.points.rules import Rules

SIDES = ("winner", "loser")
_MINUTES_PER_POINT = 0.65
_PLAYER_COLUMNS = ("given_name", "surname", "country", "hand", "height", "birth_date")


def tabulate_matches(rounds: list[PlayedRound], players: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """One row per match: its event, its truth, and `winner_` and `loser_` details, counts and odds."""

    def gather(name: str) -> np.ndarray:
        return np.concatenate([getattr(played, name) for played in rounds])

    events = pd.DataFrame(
        {
            "event_number": played.event.number,
            "tournament": played.event.name,
            "town": played.event.town,
            "host_country": played.event.country,
            "level": played.event.level,
            "surface": played.event.surface,
            "draw_size": played.event.draw_size,
            "best_of": played.event.best_of,
            "event_date": played.monday,
            "round": played.name,
        }
        for played in rounds
    )
    events["event_date"] = pd.to_datetime(events["event_date"], unit="D")
    events = events.loc[events.index.repeat([len(played.days) for played in rounds])].reset_index(drop=True)

    indexes, entry_codes, cards = gather("players"), gather("entry_codes"), gather("scorecards")
    ranks, points, serve = gather("ranks"), gather("points"), gather("serve_chances")
    of_three, of_five = (match_probability(serve[:, 0], 1 - serve[:, 1], Rules(best_of)) for best_of in (3, 5))
    p_winner = np.where(events["best_of"] == 5, of_five, of_three)
    odds = quote_odds(p_winner, rng)
    columns = {
        "tour": players["tour"].iloc[0],
        "season": events["event_date"].dt.year,
        "match_date": pd.to_datetime(gather("days"), unit="D"),
        "match_number": events.groupby(["event_date", "event_number"]).cumcount() + 1,
        "is_qualifying": events["round"].isin(["Q1", "Q2"]),
        "status": np.array(STATUSES)[gather("statuses")],
        "p_winner": p_winner,
        "minutes": (cards[:, :, SCORECARD.index("serve_points")].sum(axis=1) * _MINUTES_PER_POINT).astype(int),
    }
    for index, side in enumerate(SIDES):
        people = players.iloc[indexes[:, index]].reset_index(drop=True)
        is_unranked = ranks[:, index] == 0
        details = {
            "id": people["player_id"],
            "name": people["given_name"] + " " + people["surname"],
            **{name: people[name] for name in _PLAYER_COLUMNS},
            "entry": np.array(ENTRY_CODES)[entry_codes[:, index]],
            "rank": pd.Series(ranks[:, index], dtype="Int64").mask(is_unranked),
            "points": pd.Series(points[:, index], dtype="Int64").mask(is_unranked),
            **{name: cards[:, index, position] for position, name in enumerate(SCORECARD)},
            **{f"odds_{bookmaker}": prices[:, index] for bookmaker, prices in odds.items()},
        }
        columns |= {f"{side}_{name}": values for name, values in details.items()}
    return pd.concat([events, pd.DataFrame(columns)], axis=1)
