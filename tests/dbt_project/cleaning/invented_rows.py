"""Rows of each layout with ordinary values, of which a test changes the ones that it is about."""

import csv
import zlib
from dataclasses import dataclass, replace
from itertools import groupby


@dataclass(frozen=True)
class Row:
    file: str
    cells: dict

    def saved_in(self, file):
        return replace(self, file=file)


def write_files(folder, rows):
    paths = []
    for name, group in groupby(sorted(rows, key=lambda row: row.file), key=lambda row: row.file):
        records = [row.cells for row in group]
        paths.append(folder / name)
        with paths[-1].open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(key for record in records for key in record)))
            writer.writeheader()
            writer.writerows(records)
    return paths


def number_of(name):
    return 100_000 + zlib.crc32(name.encode()) % 900_000


def player_id(name):
    """The warehouse's id for a man who is in Sackmann's files."""
    return f"atp-{number_of(name)}"


def serve_counts(**changes):
    counts = {"ace": 5, "df": 2, "svpt": 60, "1stIn": 40, "1stWon": 30, "2ndWon": 10, "SvGms": 10}
    counts |= {"bpSaved": 2, "bpFaced": 3}
    return {f"{side}_{name}": count for side in "wl" for name, count in counts.items()} | changes


def sackmann(winner, loser, date="2019-03-04", event="Elmby", tour="atp", **cells):
    return Row(
        f"{tour}_matches.csv",
        {
            "tourney_id": f"{date[:4]}-{number_of(event)}",
            "tourney_name": event,
            "surface": "Hard",
            "tourney_level": "A",
            "tourney_date": date.replace("-", ""),
            "match_num": 1,
            "winner_id": number_of(winner),
            "winner_name": winner,
            "loser_id": number_of(loser),
            "loser_name": loser,
            "score": "6-4 6-3",
            "best_of": 3,
            "round": "R32",
        }
        | cells,
    )


def tml(winner, loser, date="2019-03-04", event="Elmby", **cells):
    own = {"indoor": "O", "tourney_level": "250", "tourney_id": f"{date[:4]}-7{number_of(event)}"}
    own |= {"winner_id": f"T{number_of(winner)}", "loser_id": f"T{number_of(loser)}"}
    return sackmann(winner, loser, date, event, **own | cells).saved_in("tml.csv")


def workbook(winner, loser, date="2019-03-05", event="Elmby", score="6-4 6-3", tour="atp", **cells):
    games = {"W1": "", "L1": ""}
    for number, text in enumerate(score.split(), 1):
        games[f"W{number}"], games[f"L{number}"] = text.split("-")
    return Row(
        f"{tour}_workbook.csv",
        {
            tour.upper(): 1,
            "Location": event,
            "Tournament": f"{event} Open",
            "Date": date,
            "Series": "ATP250",
            "Court": "Outdoor",
            "Surface": "Hard",
            "Round": "1st Round",
            "Best of": 3,
            "Winner": winner,
            "Loser": loser,
            "Comment": "Completed",
        }
        | games
        | cells,
    )


def valuebetennis(first, second, date="2019-03-05 14:00:00", event="Elmby", **cells):
    return Row(
        "valuebetennis.csv",
        {
            "date": date,
            "tournoi": event,
            "tournoi_id": number_of(event + date[:4]),
            "categorie": "Main tour",
            "genre": "atp",
            "surface": "dur",
            "tour": 4,
            "joueur1": first,
            "joueur1_id": number_of(first) + 1,
            "joueur2": second,
            "joueur2_id": number_of(second) + 1,
            "vainqueur_id": number_of(first) + 1,
            "score": "6-4 6-3",
        }
        | cells,
    )


def plain(winner, loser, date="2019-03-05", **cells):
    return Row("club.csv", {"date": date, "winner": winner, "loser": loser} | cells)


def biography(name, born, **cells):
    given, surname = name.split(" ", 1)
    cells = {"player_id": number_of(name), "name_first": given, "name_last": surname, "dob": born} | cells
    return Row("atp_players.csv", cells)


def ranking(name, date, rank, **cells):
    return Row("atp_rankings.csv", {"ranking_date": date, "rank": rank, "player": number_of(name)} | cells)


def override(player, same_as=""):
    return Row("overrides.csv", {"player_id": player, "same_as": same_as})
