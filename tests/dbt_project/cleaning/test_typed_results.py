"""Results typed by hand, beside a source's files."""

import logging

import pytest

from courtcast.serving.typed.bets import read_bets
from courtcast.serving.typed.corrections import correct
from courtcast.warehouse.typed_rows import hold_new_rows, release_if_alone
from tests.dbt_project.cleaning.invented_rows import Row, plain, player_id, sackmann
from tests.dbt_project.cleaning.questions import matches, player_names, rejections

NAMES = ["Novak Ashic", "Gio Birch Cedar", "Jannik Dalle", "Alex Elm"]
OFFICIAL = [
    sackmann(*NAMES[:2], "2024-01-15", "Australian Open", tourney_level="G", best_of=5, score="6-1 6-1 6-1"),
    sackmann(*NAMES[2:], "2024-05-27", "Roland Garros", tourney_level="G", surface="Clay", score="6-1 6-1 6-1"),
    sackmann(NAMES[0], NAMES[2], "2024-01-01", "Brisbane"),
    sackmann(NAMES[1], NAMES[3], "2024-03-04", "M15 Monastir", tourney_level="15"),
]
TYPED = "match_date >= '2025-01-01'"


@pytest.fixture
def typed(load, tmp_path):
    def typed(*rows, official=OFFICIAL):
        return load(*official, *rows, folder=tmp_path).read_typed()

    return typed


def test_a_typed_result_takes_its_event_s_tour_level_surface_and_format(typed):
    warehouse = typed(
        plain(*NAMES[:2], "2025-01-02", tournament="ATP Brisbane"),
        plain(*NAMES[2:], "2025-01-14", tournament="Australian Open"),
        plain(*NAMES[1:3], "2025-03-05", tournament="ITF M15 Monastir"),
        plain(*NAMES[::3], "2025-05-27", tournament="French Open"),
        plain(*NAMES[::2], "2025-06-12", tournament="ITF M25 Nowhere", surface="grass"),
    )
    assert matches(warehouse, "tour, tournament, level, surface, best_of", TYPED) == [
        ("atp", "Brisbane", "tour", "hard", 3),
        ("atp", "Australian Open", "slam", "hard", 5),
        ("atp", "ITF M15 Monastir", "itf", "hard", 3),
        ("atp", "Roland Garros", "slam", "clay", 5),
        ("atp", "ITF M25 Nowhere", "itf", "grass", 3),
    ]
    assert player_names(warehouse) == sorted(NAMES)


def test_surnames_are_the_known_players_a_slip_is_refused_and_a_new_player_is_listed(typed, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("courtcast"), "propagate", True)
    with caplog.at_level(logging.INFO, "courtcast"):
        warehouse = typed(
            plain("Ashic", "Birch Cedar", "2025-02-03"),
            *(plain(slip, "Alex Elm", "2025-02-04") for slip in ("Jannik Dallle", "Jannik Dale", "Novak Ashci")),
            plain("Alex Elm", "Ivo Newman", "2025-02-05", tournament="Brisbane"),
            plain("Novak Ashic", "new: Alex Elms", "2025-02-06", tournament="Brisbane"),
            plain("Ashic", "Dalle", "2025-02-07"),
            plain("Elm", "Birch Cedar", "2025-02-08"),
        )
    assert matches(warehouse, "winner_id", TYPED) == [player_id(NAMES[at]) for at in (0, 3, 0, 0, 3)]
    assert player_names(warehouse) == sorted([*NAMES, "Ivo Newman", "Alex Elms"])
    assert [reason.partition("mean ")[2][:12] for reason in rejections(warehouse)] == ["Jannik Dalle"] * 2 + [
        "Novak Ashic "
    ]
    assert "New players: Alex Elms, Ivo Newman." in caplog.text


def test_a_correction_settles_a_refused_row(typed):
    warehouse = typed(plain("Jannik Dale", "Alex Elm", "2025-02-04", tour="atp"))
    warehouse.resolver()
    warehouse.connection.execute("create schema lineage; create table lineage.serving_queries (x int)")
    assert "means Jannik Dalle" in correct(warehouse.connection, "player", "DALE, Jannik", "Dalle", None)
    assert matches(warehouse.read_typed(), "winner", TYPED) == ["Jannik Dalle"]


def test_a_typed_round_carries_on_the_source_s_event(typed):
    begun = [sackmann(*NAMES[at : at + 2], "2025-01-06", "Brisbane", round="SF") for at in (0, 2)]
    warehouse = typed(
        plain("Ashic", "Dalle", "2025-01-12", tournament="Brisbane Open", round="F"), official=[*OFFICIAL, *begun]
    )
    assert len(set(matches(warehouse, "event_id", TYPED))) == 1 and len(matches(warehouse, "round", TYPED)) == 3


@pytest.mark.parametrize("cells", [{}, {"score": "7-5 7-5", "round": "QF"}])
@pytest.mark.parametrize("pair", [("Ashic", "Dalle"), ("Dalle", "Ashic")])
def test_the_official_row_takes_the_typed_one_s_place(typed, load, tmp_path, pair, cells):
    row = plain(*pair, "2025-01-07", tournament="ATP Brisbane", **cells)
    warehouse = typed(row)
    load(*OFFICIAL, sackmann(NAMES[0], NAMES[2], "2025-01-06", "Brisbane"), row, into=warehouse, folder=tmp_path)
    assert matches(warehouse, "winner, round, score", TYPED) == [("Novak Ashic", "R32", "6-4 6-3")]


def test_a_club_keeps_its_own_members_whatever_they_are_called(typed):
    warehouse = typed(
        *(plain("Alex Elm", name, f"2025-02-0{day}") for day, name in enumerate(["Ashic", "Bob", "Cy Fir"], 1))
    )
    assert matches(warehouse, "tour, loser", TYPED) == [("other", "Ashic"), ("other", "Bob"), ("other", "Cy Fir")]


def test_a_member_s_relative_is_a_new_player_and_each_row_keeps_its_surface(load, tmp_path):
    first = plain("Ada Quill", "Bea Marsh", "2025-02-01", surface="clay")
    warehouse = load(first, folder=tmp_path)
    hold_new_rows(warehouse.connection)
    release_if_alone(warehouse.connection)
    later = [plain(name, "Marsh", "2025-02-02", surface="hard") for name in ("Nina Quill", "Ada Qiull")]
    load(first, *later, into=warehouse, folder=tmp_path).read_typed()
    assert matches(warehouse, "winner, loser, surface") == [
        ("Ada Quill", "Bea Marsh", "clay"),
        ("Nina Quill", "Bea Marsh", "hard"),
    ]


def test_an_archive_is_left_to_the_linking(typed, monkeypatch):
    monkeypatch.setattr("courtcast.warehouse.typed_rows.MOST_TYPED_ROWS", 1)
    warehouse = typed(*(plain("Jannik Dale", name, "2025-02-04", tour="atp") for name in NAMES[:2]))
    assert matches(warehouse, "winner", TYPED) == ["Jannik Dale"] * 2


# Ashic beat Dalle 7-6 6-4, which is 23 games and a lead of 3. Elm retired against Birch Cedar.
@pytest.mark.parametrize(
    ("cells", "outcome", "profit"),
    [
        ({"pick": "Ashic", "odds": "4/5"}, "won", 8),
        ({"pick": "2", "match": "Ashic - Dalle", "odds": "+120"}, "lost", -10),
        ({"pick": "Ashic", "opponent": "Dalle", "odds": "-200", "date": "2025-02-01"}, "won", 5),
        ({"pick": "Ashic", "opponent": "Dalle", "date": "2025-02-06"}, "open", None),
        ({"pick": "Ashic", "date": "2025-02-02"}, "open", None),
        ({"pick": "Ashic -2.5"}, "won", 10),
        ({"pick": "Dalle", "market": "Handicap", "line": "+3"}, "push", 0),
        ({"pick": "Dalle (+3.25)"}, "won", 5),
        ({"pick": "Over 23.25", "match": "Dalle v Ashic"}, "lost", -5),
        ({"pick": "under", "line": "23.5", "match": "Dalle v Ashic", "stake": "€1.000,50"}, "won", 1000.5),
        ({"pick": "Birch Cedar"}, "void", 0),
        ({"pick": "Birch Cedar", "result": "won"}, "won", 10),
        ({"pick": "Ashic", "odds": "150"}, "unread", None),
        ({"pick": "Ashic", "stake": "1,000"}, "unread", None),
        ({"pick": "Ashic", "market": "First set"}, "unread", None),
        ({"pick": "", "match": "Dalle v Ashic"}, "unread", None),
        ({"pick": "Elm", "match": "Dalle v Ashic"}, "unread", None),
    ],
)
def test_a_placed_bet_is_settled_by_its_market_s_rule(played, load, cells, outcome, profit):
    bet = Row("bets.csv", {"date": "2025-02-03", "odds": "2.0", "stake": "10"} | cells)
    built = set(played.built)
    load(bet, into=played, folder=played.folder).built.update(key for key in built if "placed_bets" not in key)
    read_bets(played.connection, played.resolver())
    assert played.rows("select outcome, profit from analytics.placed_bets") == [(outcome, pytest.approx(profit))]


@pytest.fixture(scope="module")
def played(load, tmp_path_factory):
    warehouse = load(
        plain(NAMES[0], NAMES[2], "2025-02-03", score="7-6(4) 6-4"),
        plain(NAMES[1], NAMES[3], "2025-02-03", score="6-1 1-0 RET"),
    )
    warehouse.folder = tmp_path_factory.mktemp("bets")
    return warehouse
