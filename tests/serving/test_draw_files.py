import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from courtcast.serving.draws.entries import Kind, parse_entry
from courtcast.serving.draws.files import read_draw
from courtcast.warehouse.errors import CourtcastError

DRAW = [("Sinner, Jannik", 0), ("Bye", 0), ("Qualifier", 0), ("Gaël Monfils", 1)]


def read(tmp_path, content):
    (tmp_path / "draw.csv").write_bytes(content)
    return [(entry.name, entry.wins) for entry in read_draw(tmp_path / "draw.csv")]


@pytest.mark.parametrize(
    ("text", "name", "tag"),
    [
        ("[1] Jannik Sinner (ITA)", "Jannik Sinner", None),
        ("17. (WC) Sinner, Jannik", "Sinner, Jannik", "WC"),
        ("3\tLL\tJannik Sinner\tITA", "Jannik Sinner", "LL"),
        ('4,"SINNER, Jannik",ITA,12', "SINNER, Jannik", None),
        ("Sinner J. [3/WC]", "Sinner J.", "WC"),
        ("Q Zheng", "Q Zheng", None),
        ("Lin ZHU", "Lin ZHU", None),
        ("atp-104925", "atp-104925", None),
        ("new: Ada Ace (Q)", "new: Ada Ace", "Q"),
        *((text, "Bye", None) for text in ("BYE", "2. bye", "(Bye)", "- Bye -")),
        *((text, "Qualifier", "Q") for text in ("Q", "[Q]", "LL", "Q3", "qualifier 2", "Qualifier/Lucky Loser", "TBD")),
    ],
)
def test_a_line_gives_its_name_and_entry(text, name, tag):
    entry = parse_entry(1, text)
    assert (entry.name, entry.tag) == (name, tag)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.from_regex(r"[A-Z][a-z]{3,8},? [A-Z][a-z]{3,8}", fullmatch=True),
    st.sampled_from(["", "1 ", "128. ", "7) ", "[32] ", "9\t(4) "]),
    st.sampled_from(["", " (ESP)", " [2]", "\tUSA", ";;", " "]),
)
def test_decoration_never_changes_a_name(name, before, after):
    entry = parse_entry(1, before + name + after)
    assert (entry.kind, entry.name) == (Kind.PLAYER, name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "# Rome\r\nSinner, Jannik\r\nBye\r\n\r\nQ\r\nGaël Monfils",
        "Player\nSinner, Jannik\nBye\nQ\nGaël Monfils\n",
        "Sinner, Jannik v Bye\nQualifier vs. Gaël Monfils\n",
    ],
)
def test_a_list_is_read_however_it_was_saved(tmp_path, text, encoding):
    (path := tmp_path / "draw.txt").write_bytes(text.encode(encoding))
    assert [entry.name for entry in read_draw(path, "cp1252")] == [name for name, _ in DRAW]


@pytest.mark.parametrize("first_line", ["# Rome", "player", "player,wins"])
def test_a_long_name_is_refused_with_its_line(tmp_path, first_line):
    with pytest.raises(CourtcastError, match="line 3: player is over the limit of 500 characters"):
        read(tmp_path, f"{first_line}\nAda Quill\n{'x' * 501}\n".encode())


@pytest.mark.parametrize(
    "text",
    [
        'player,wins\n"Sinner, Jannik",\nBye\nQ,0\nGaël Monfils,1\n',
        "Rome\n\nPosition;Name;Won\n4;Gaël Monfils;1\n1;Sinner, Jannik;\n2;Bye;\n3;Q;\n",
    ],
)
def test_a_table_gives_the_wins_so_far(tmp_path, text):
    assert read(tmp_path, text.encode()) == DRAW


@pytest.mark.parametrize("header", [[], [("Player", "Wins")]])
def test_a_workbook_needs_no_header(tmp_path, header):
    with xlsxwriter.Workbook(tmp_path / "draw.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for row, cells in enumerate(header + DRAW):
            sheet.write_row(row, 0, cells if header else (row + 1, cells[0]))
    entries = read_draw(tmp_path / "draw.xlsx")
    assert [(entry.name, entry.wins) for entry in entries] == [(name, wins if header else 0) for name, wins in DRAW]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player,wins\nA B,two\n", r"line 2: wins \(two\) is not a whole number"),
        ("position,player\n1,A B\n2,\n", "line 3: the player is missing"),
        ("position,player\n1,A B\n1,C D\n", "line 3: position 1 is on line 2 too"),
        ("player,wins\nSinner, Jannik,1\n", "line 2: more cells than the header has"),
    ],
)
def test_a_faulty_table_names_its_line(tmp_path, text, message):
    with pytest.raises(CourtcastError, match=message):
        read(tmp_path, text.encode())


FOUR = ["Ada Quill", "Bea Marsh", "Cleo Thorne", "Dora Vale"]


@pytest.mark.parametrize(
    "text",
    [
        "#1 Ada Quill\nBea Marsh\nCleo Thorne\n#2 Dora Vale",
        "# Harbour Open\nTaken from the official sheet.\n"
        "1. Ada Quill [1]\n2. Bea Marsh\n3. Cleo Thorne (Q)\n4. Dora Vale [2]",
        "1\tItaly Ada Quill\t6\t77\nWC\tUnited States Bea Marsh\t3\t65\n"
        "Alt\tCleo Thorne, Great Britain\n2\t🇨🇿 Dora Vale",
        "Singles\nSemi-Finals\nAda Quill\n(1)\nITA\n6\n6\nBea Marsh\n(Q)\nSpain\n3\n4\nH2H\n"
        "Cleo Thorne\n-\n-\nDora Vale\n(WC)\n-\n-"
        "\nH2H\nFinal\nAda Quill\nTBD",
    ],
)
def test_a_pasted_page_gives_its_players_and_no_more(tmp_path, text):
    assert [name for name, _ in read(tmp_path, text.encode())] == FOUR


def test_a_dash_is_a_bye_and_a_tag_on_its_own_line_is_the_player_s(tmp_path):
    (tmp_path / "draw.txt").write_text("Ada Quill\n-\n-----\nBea Marsh Alt\nJordan Lee Thorne\n(WC)")
    entries = [(entry.name, entry.tag) for entry in read_draw(tmp_path / "draw.txt")]
    assert entries == [("Ada Quill", None), ("Bye", None), ("Bea Marsh", "ALT"), ("Jordan Lee Thorne", "WC")]


def test_a_title_and_a_note_are_no_places_but_a_debutant_is(tmp_path):
    lines = ["Harbour Open", *FOUR[:2], "Play starts at 11:00", "Ivo Newman", FOUR[3], "Good luck"]
    (tmp_path / "draw.txt").write_text("\n".join(lines))
    entries = read_draw(tmp_path / "draw.txt", None, FOUR.__contains__)
    assert [entry.name for entry in entries] == [*FOUR[:2], "Ivo Newman", FOUR[3]]
