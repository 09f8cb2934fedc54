"""When unsure, be blind: whatever is wrong with the rows, no match counts twice or is seen before it was played."""

import random
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import permutations

import pytest

from tests.dbt_project.cleaning.invented_rows import Row, number_of, plain, sackmann, tml, valuebetennis, workbook
from tests.dbt_project.cleaning.questions import feature, matches, player_names, rejections, roles

PLAYERS = [f"{given} {stem}{end}" for given, stem in [("Al", "Ash"), ("Bo", "Birch"), ("Cy", "Cedar"), ("Di", "Dale")]
           for end in ("ley", "ton", "wood", "ford", "more", "wick", "combe")]  # fmt: skip
ROUND_CODES = {"R16": 4, "QF": 9, "SF": 10, "F": 12}
FIRST_MONDAY = date(2019, 3, 4)


@dataclass(frozen=True)
class Played:
    winner: str
    loser: str
    town: str
    monday: date
    day: date
    round: str
    score: str


def season(chance):
    """Twelve weekly draws of sixteen, among so few players that pairs often meet again."""
    for week in range(12):
        monday, field = FIRST_MONDAY + timedelta(weeks=week), chance.sample(PLAYERS, 16)
        for name, offsets in zip(ROUND_CODES, [(0, 1, 2), (3, 4), (5,), (6,)], strict=True):
            pairs = [chance.sample(field[n : n + 2], 2) for n in range(0, len(field), 2)]
            for pair in pairs:
                score = f"6-{chance.randrange(5)} 6-{chance.randrange(5)}"
                yield Played(
                    *pair, f"Town{chr(97 + week)}", monday, monday + timedelta(chance.choice(offsets)), name, score
                )
            field = [winner for winner, _ in pairs]


def damaged_rows(match, has_days, chance):
    """The match in neither, one or both live sources, each row with up to two faults."""
    day = match.day if has_days else match.monday
    first = tml(match.winner, match.loser, day.isoformat(), match.town, round=match.round, score=match.score)
    second = valuebetennis(
        match.winner, match.loser, match.day.isoformat(), match.town, tour=ROUND_CODES[match.round], score=match.score
    )
    stranger = {"joueur2": f"Zed Zelkova{chance.random()}", "joueur2_id": chance.randrange(10**7, 10**8)}
    first_faults = [{"round": ""}, {"tourney_date": ""}, {"score": ""}, {"score": "7-Oct"}, {"loser_id": "T1"}]
    second_faults = [
        *({"tour": ""}, {"date": ""}, {"score": ""}, {"score": match.score[:4] + "5-0"}, {"score": "7-5 7-5"}),
        {"date": (match.day + timedelta(1)).isoformat()},
        {"tournoi_id": chance.randrange(10**6), "tournoi": "Sponsor Cup"},
        {"vainqueur_id": number_of(match.loser) + 1, "score": "3-0"},
        {"joueur1": match.winner.replace(" ", " Middle ") + " Last"},
    ]
    for row, faults in ((first, first_faults), (second, second_faults)):
        copies = chance.choices([0, 1, 2], [12, 85, 3])[0]
        # A source's two rows with different opponents are two matches, for all that anyone can tell.
        if row is second and copies == 1:
            faults.append(stranger)
        for _ in range(copies):
            chosen = chance.sample(faults, chance.choices([0, 1, 2], [80, 15, 5])[0])
            yield Row(row.file, row.cells | {name: value for fault in chosen for name, value in fault.items()})


def summary(row):
    return "|".join(map(str, row.cells.values()))


@pytest.mark.parametrize("seed", range(8))
def test_rows_damaged_at_random_never_double_a_match_or_show_it_early(load, seed):
    chance = random.Random(seed)
    truth = list(season(chance))
    written = [(row, match) for match in truth for row in damaged_rows(match, seed % 2, chance)]
    by_line = {
        (file, line): pair
        for file in {row.file for row, _ in written}
        for line, pair in enumerate(((row, match) for row, match in written if row.file == file), 2)
    }
    found = [
        (*by_line[file, line], played, known)
        for file, line, played, known in load(*(row for row, _ in written)).rows("""
            select parse_filename(file), line, played_order, known_order
            from core.matches inner join analytics.match_sources using (match_id) where role = 'new'
        """)
    ]
    for (row, match, played, _), (other_row, other, _, known) in permutations(found, 2):
        assert match != other, f"Doubled: {summary(row)} and {summary(other_row)}"
        if other.day >= match.day and {other.winner, other.loser} & {match.winner, match.loser}:
            assert known >= played, f"Seen early: {summary(other_row)} by {summary(row)}"
    assert len(found) >= 0.95 * len({match for _, match in written})


def test_a_blank_final_is_inferred_from_the_draw(load):
    warehouse = load(
        tml("Al Ash", "Bo Birch", round=""),
        tml("Al Ash", "Cy Cedar", round="SF"),
        tml("Bo Birch", "Di Dale", round="SF"),
        tml("Al Ash", "Ed Elm"),
    )
    assert matches(warehouse, "round, day")[-1] == ("F", "2019-03-09")
    assert feature(warehouse, "matches_7_days", "Al Ash") == {"Ed Elm": 0, "Cy Cedar": 1, "Bo Birch": 2}


def test_a_round_that_cannot_be_inferred_neither_sees_nor_is_seen_in_its_event(load):
    warehouse = load(
        tml("Al Ash", "Bo Birch", round=""),
        tml("Al Ash", "Cy Cedar", round="QF"),
        tml("Di Dale", "Ed Elm"),
        tml("Al Ash", "Flo Fir", "2019-03-11", "Firton"),
    )
    assert feature(warehouse, "matches_35_days", "Al Ash") == {"Bo Birch": 0, "Cy Cedar": 0, "Flo Fir": 2}


def test_a_day_after_the_later_rounds_is_dropped(load):
    warehouse = load(
        workbook("Ash A.", "Birch B.", "2019-03-15"),
        workbook("Cedar C.", "Dale D.", "2019-03-05"),
        workbook("Ash A.", "Elm E.", "2019-03-07", Round="2nd Round"),
        workbook("Cedar C.", "Fir F.", "2019-03-07", Round="2nd Round"),
    )
    assert matches(warehouse, "day", "winner = 'Ash A.'") == ["2019-03-05", "2019-03-07"]


def test_the_loss_of_a_player_who_plays_on_is_set_aside_and_listed(load):
    warehouse = load(sackmann("Al Ash", "Bo Birch"), sackmann("Cy Cedar", "Bo Birch", round="R16"))
    assert matches(warehouse, "winner") == ["Cy Cedar"]
    assert rejections(warehouse) == ["set aside: a player plays on after losing"]
    assert warehouse.rows("select winner_name, round from analytics.set_aside_matches") == [("Al Ash", "R32")]


def test_a_first_round_mislabelled_as_the_final_is_set_aside_and_the_true_loss_stays(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", round="F"),
        sackmann("Cy Cedar", "Al Ash", round="R16"),
        sackmann("Cy Cedar", "Di Dale"),
    )
    assert matches(warehouse, "round") == ["R32", "R16"]


def test_a_lucky_loser_and_a_group_s_loser_play_on(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", round="Q2"),
        sackmann("Bo Birch", "Al Ash"),
        sackmann("Al Ash", "Bo Birch", "2019-11-11", "Firton", round="RR"),
        sackmann("Al Ash", "Bo Birch", "2019-11-11", "Firton", round="F"),
    )
    assert roles(warehouse) == ["new"] * 4


def test_one_match_under_two_event_names_and_two_ids_counts_once(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", "2019-03-04", "ITF Elmby"),
        sackmann("Al Ash", "Bo Birch", "2019-03-06", "Elmby 25K"),
    )
    assert roles(warehouse) == ["new", "duplicate"]


def test_a_converted_copy_with_initials_gives_way_to_the_full_names(load):
    original = sackmann("Al Ash", "Bo Birch", score="6-2 7-6(4)", tourney_id="2019-ZZ")
    changes = {"tourney_id": "2019-ELMBYOPEN", "tourney_date": "20190305", "round": "1st Round", "score": "6-2 7-6"}
    copy = Row("td_atp.csv", original.cells | changes | {"winner_name": "Ash A.", "loser_name": "Birch B."})
    warehouse = load(original, copy)
    assert matches(warehouse, "score") == ["6-2 7-6(4)"]
    assert player_names(warehouse) == ["Al Ash", "Bo Birch"]


def test_two_typed_files_that_name_one_match_differently_count_it_once_and_its_old_id_resolves(load):
    first = plain("Al Ash", "Bo Birch", tournament="Elmby Cup")
    warehouse = load(first)
    (old_id,) = matches(warehouse, "match_id")
    load(replace(plain("Al Ash", "Bo Birch", tournament="Elmby", round="F"), file="more.csv"), into=warehouse)
    assert warehouse.rows("select * from linking.moved_match_ids") == [(old_id, *matches(warehouse, "match_id"))]


def test_a_rematch_in_the_next_week_is_another_match(load):
    warehouse = load(
        tml("Al Ash", "Bo Birch"),
        valuebetennis("Al Ash", "Bo Birch", "2019-03-12", "M25 Firton", categorie="ITF", score="2-6 6-1 6-1"),
        sackmann("Cy Cedar", "Di Dale", tourney_level="M", round="F"),
        plain("Di Dale", "Cy Cedar", "2019-03-17", tour="atp", tournament="Gorse Open", round="F"),
    )
    assert roles(warehouse) == ["new"] * 4
