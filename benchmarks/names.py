"""Alter players' names as feeds and people do, and count how many the resolver gets back.

python benchmarks/names.py courtcast.duckdb --names 1000 --seasons 2015 2024
"""

import argparse
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast.serving.resolving import Resolver
from courtcast.warehouse.database import reading

# Each gives the words of a name another way, or None if it does not apply to them.
Alteration = Callable[[list[str], random.Random], str | None]

_ROMANISATIONS = [
    *(("ks", "x"), ("x", "ks"), ("kh", "h"), ("ii", "iy"), ("ia", "ya"), ("ya", "ia"), ("ya", "ja"), ("yu", "iu")),
    *(("ei\\b", "ey"), ("ey\\b", "ei"), ("iy\\b", "y"), ("y\\b", "i"), ("ct", "kt"), ("kt", "ct"), ("ov\\b", "ow")),
    *(("ic\\b", "ich"), ("ph", "f"), ("ou", "u"), ("sh", "sch"), ("ll", "l"), ("ts", "c")),
]
_MIDDLE_NAMES = ["Antoni", "Harry", "Sebastian", "Mihaela", "Vanessa", "Annie", "Belen", "Marcelo", "Georgiana"]
_SECOND_SURNAMES = ["Clar", "Garfia", "Serrano", "Parera", "Moura", "Blanco", "Amritraj"]


def _transliterated(words: list[str], generator: random.Random) -> str | None:
    name = " ".join(words)
    options = [pair for pair in _ROMANISATIONS if re.search(pair[0], name)]
    return re.sub(*generator.choice(options), name, count=1) if options else None


def _hyphenated(words: list[str], generator: random.Random, mark: str = "-") -> str | None:
    at = generator.randrange(len(words) - 1)
    return " ".join([*words[:at], mark.join(words[at : at + 2]), *words[at + 2 :]]) if len(words) > 2 else None


ALTERATIONS: dict[str, Alteration] = {
    "surname first": lambda words, _: " ".join([*words[1:], words[0]]),
    "surname, given": lambda words, _: f"{' '.join(words[1:]).upper()}, {words[0]}",
    "accents": lambda words, _: " ".join(words).translate(str.maketrans("aecs", "áéčš")),
    "hyphen": _hyphenated,
    "spacing": lambda words, generator: _hyphenated(words, generator, ""),
    "middle name": lambda words, generator: " ".join([words[0], generator.choice(_MIDDLE_NAMES), *words[1:]]),
    "legal name, reordered": lambda words, generator: " ".join([generator.choice(_MIDDLE_NAMES), *words[1:], words[0]]),
    "second surname": lambda words, generator: " ".join([*words, generator.choice(_SECOND_SURNAMES)]),
    "middle word dropped": lambda words, _: f"{words[0]} {words[-1]}" if len(words) > 2 and len(words[1]) > 3 else None,
    "short first name": lambda words, _: " ".join([words[0][:4], *words[1:]]) if len(words[0]) > 6 else None,
    "initial": lambda words, _: f"{' '.join(words[1:])} {words[0][0]}.",
    "transliteration": _transliterated,
    "cut off": lambda words, _: " ".join(words)[:-2] if len(" ".join(words)) >= 18 and len(words[-1]) > 5 else None,
}


def altered_names(
    connection: DuckDBPyConnection, count: int, seasons: tuple[int, int], where: str, seed: int
) -> Iterator[tuple]:
    """Different players, each with the day and level of one of their matches."""
    query = f"""
        select player1_id, player1_name, tour, match_date, level from core.matches
        where season between ? and ? and regexp_matches(player1_name, '^\\pL\\pL+ \\pL\\pL') and {where}
        qualify row_number() over (partition by player1_id order by md5(match_id || '{seed}')) = 1
        order by md5(player1_id || '{seed}') limit ?
    """
    generator = random.Random(seed)
    for player_id, name, tour, day, level in connection.execute(query, [*seasons, count]).fetchall():
        forms = {kind: text for kind, alter in ALTERATIONS.items() if (text := alter(name.split(), generator))}
        kind = generator.choice(sorted(forms))
        yield kind, forms[kind], name, player_id, tour, day, level


def outcomes(warehouse: Path, count: int, seasons: tuple[int, int], where: str, seed: int) -> pd.DataFrame:
    """`outcome` is "right", "refused" or "someone else". The resolver is told the tour and day, and not the level."""
    with reading(warehouse) as connection:
        columns = ["kind", "text", "name", "player_id", "tour", "day", "level"]
        names = pd.DataFrame(altered_names(connection, count, seasons, where, seed), columns=columns)
        resolver = Resolver(connection)
        resolver.players.prepare(names["text"])
        read = [resolver.read([row.text], row.day, row.tour).players[0] for row in names.itertuples()]
    found = pd.Series([one.player.player_id if one.player else None for one in read])
    outcome = pd.Series("someone else", names.index).mask(found.isna(), "refused")
    return names.assign(
        outcome=outcome.mask(found == names["player_id"], "right"),
        answer=[str(one.player or [str(player) for player in one.options]) for one in read],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouse", type=Path)
    parser.add_argument("--names", type=int, default=1000)
    parser.add_argument("--seasons", type=int, nargs=2, default=[2015, 2024])
    parser.add_argument("--where", default="level not in ('itf', 'challenger')", help="A condition on core.matches.")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    found = outcomes(arguments.warehouse, arguments.names, arguments.seasons, arguments.where, arguments.seed)
    print(pd.crosstab(found["kind"], found["outcome"], margins=True).to_string())
    print(found[found["outcome"] != "right"].drop(columns=["player_id", "tour"]).to_string())


if __name__ == "__main__":
    main()
