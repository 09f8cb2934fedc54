"""Files as people keep them read the same as the clean file, or fail with the place and the cause."""

import datetime
import gzip

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources import limits
from courtcast.warehouse.sources.delimited_text import read_delimited_text
from courtcast.warehouse.sources.layouts import LAYOUTS, Layout
from courtcast.warehouse.sources.tables import read_table, read_tables

HEADER = "date,winner,loser,score\n"
FIRST = "2024-03-04,Zoë Marsh,Ann Šimek,6-1 6-2\n"
SECOND = "2024-03-05,Bea Núñez,Cy Dell,\n"
CLEAN = HEADER + FIRST + SECOND
ROWS = [("2024-03-04", "Zoë Marsh", "Ann Šimek", "6-1 6-2"), ("2024-03-05", "Bea Núñez", "Cy Dell", None)]


@pytest.fixture
def read(tmp_path):
    def read(content, name="results.csv", date_order=None, encoding=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, LAYOUTS, date_order, encoding)

    return read


def cells(table, names="date winner loser score"):
    return [tuple(row[name] for name in names.split()) for row in table.rows.to_pylist()]


def write_workbook(path, sheets, first_row=0):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows, first_row):
                sheet.write_row(number, 1, row)
    return path


SAME_TABLE = {
    "clean": (CLEAN, [2, 3]),
    "semicolons": (CLEAN.replace(",", ";"), [2, 3]),
    "tabs": (CLEAN.replace(",", "\t"), [2, 3]),
    "pipes": (CLEAN.replace(",", "|"), [2, 3]),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";"), [3, 4]),
    "title": ('Results, "spring\n\n' + CLEAN, [4, 5]),
    "byte-order mark": (CLEAN.encode("utf-8-sig"), [2, 3]),
    "utf-16": (CLEAN.encode("utf-16"), [2, 3]),
    "crlf": (CLEAN.replace("\n", "\r\n"), [2, 3]),
    "cr": (CLEAN.replace("\n", "\r"), [2, 3]),
    "gzip": (gzip.compress(CLEAN.encode()), [2, 3]),
    "no final newline": (CLEAN.rstrip(), [2, 3]),
    "padding": (CLEAN.replace(",", "\u00a0, "), [2, 3]),
    "padded quotes": (CLEAN.replace("Cy Dell", ' "Cy Dell" '), [2, 3]),
    "header case": (HEADER.upper() + FIRST + SECOND, [2, 3]),
    "empty rows": (HEADER + "\n" + FIRST + ",,,\n" + SECOND + "\n", [3, 5]),
    "repeated header": (HEADER + FIRST + "\ufeff" + HEADER.title() + SECOND, [2, 4]),
    "trailing separators": (CLEAN.replace("\n", ",,\n"), [2, 3]),
    "trailing separators in rows only": (HEADER + (FIRST + SECOND).replace("\n", ",\n"), [2, 3]),
    "short row": (CLEAN.replace("Dell,", "Dell"), [2, 3]),
    "reordered": (
        "score,loser,winner,date\n6-1 6-2,Ann Šimek,Zoë Marsh,2024-03-04\n,Cy Dell,Bea Núñez,2024-03-05\n",
        [2, 3],
    ),
}


@pytest.mark.parametrize(("content", "lines"), SAME_TABLE.values(), ids=SAME_TABLE)
def test_every_form_reads_as_the_clean_file(read, content, lines):
    table = read(content)
    assert cells(table) == ROWS
    assert table.rows["line"].to_pylist() == lines
    assert (table.unreadable, table.notes) == ((), ())


def test_filled_cells_under_other_headers_are_kept(read):
    table = read("Date,Winner,Loser,B&WW,My Note,,My Note\nd,A,B,1.5,,x,y\nd,C,D,,,,\nd,E,F,,wet,,\n")
    assert table.rows["other_cells"].to_pylist() == [
        [("b&ww", "1.5"), ("column_6", "x"), ("my_note_7", "y")],
        None,
        [("my_note", "wet")],
    ]


def test_an_alias_yields_to_the_column_itself(read):
    assert cells(read("date,winner,loser,Event\nd,A,B,Cup\n"), "tournament") == [("Cup",)]
    both = read("date,winner,loser,event,tournament\nd,A,B,U18,Cup\n")
    assert cells(both, "tournament other_cells") == [("Cup", [("event", "U18")])]


def test_of_two_aliases_the_first_is_read(read):
    table = read("date,Winner Name,Loser Name,Tier,Series\nd,A,B,T1,Slam\nDate,winner_name,loser_name,tier,series\n")
    assert cells(table, "winner level other_cells") == [("A", "Slam", [("tier", "T1")])]


def test_a_doubled_column_loads_only_if_it_agrees(read):
    assert cells(read("date,winner,loser,winner\nd,A,B,A\nd,,D,C\n"), "winner") == [("A",), ("C",)]
    with pytest.raises(CourtcastError, match="line 3: two columns are headed winner"):
        read("date,winner,loser,winner\nd,A,B,A\nd,C,D,E\n")


def test_a_second_header_in_another_order_is_refused(read):
    with pytest.raises(CourtcastError, match="line 3: a second header"):
        read(HEADER + FIRST + "date,loser,winner,score\n" + SECOND)


def test_a_quoted_newline_keeps_later_line_numbers(read):
    table = read(HEADER + 'd,A,B,"6-1,\n6-2"\nd,C,D,6-0\n')
    assert cells(table, "line score") == [(2, "6-1,\n6-2"), (4, "6-0")]


@pytest.mark.parametrize(
    ("body", "loaded", "unreadable"),
    [
        ("d,A,B,s\nd,C,Del", [2], [(3, "d,C,Del", "the last line is cut off")]),
        ("d,A,Jr,B,s\nd,C,D,s\n", [3], [(2, "d,A,Jr,B,s", "more cells than the header has")]),
        ('d,"A,B,s\nd,C,D,s\nd,"E",F,s\n', [3, 4], [(2, 'd,"A,B,s', "a quote is opened and not closed")]),
        ('d,"A,B,s\nd,C",D,s\n', [3], [(2, 'd,"A,B,s', "a quote is opened and not closed")]),
        ('d,A,B,s\nd,C,D,"6-', [2], [(3, 'd,C,D,"6-', "a quote is opened and not closed")]),
    ],
)
def test_a_broken_line_is_set_aside_alone(read, body, loaded, unreadable):
    table = read(HEADER + body)
    assert table.rows["line"].to_pylist() == loaded
    assert [(line.line, line.text, line.reason) for line in table.unreadable] == unreadable


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.text('ab,;"\n\r ', max_size=40))
def test_any_body_reads_with_each_line_used_once(body):
    grid = read_delimited_text((HEADER + body).encode(), LAYOUTS, "results.csv")
    lines = grid.lines.to_pylist() + [line.line for line in grid.unreadable]
    assert len(set(lines)) == len(lines)
    assert {len(column) for column in grid.columns} == {len(grid.lines)}


@pytest.mark.parametrize(
    ("name", "encoding"), [("Věra Dvořáčková", "cp1250"), ("Анна Мирова", "cp1251"), ("Bea Núñez", "cp1252")]
)
def test_an_encoding_is_obeyed_or_else_named(read, name, encoding):
    text = f"{HEADER}d,{name},B,s\n"
    stated, guessed = read(text.encode(encoding), encoding=encoding), read(text.encode(encoding))
    assert (cells(stated, "winner"), stated.notes) == ([(name,)], ())
    assert f"read in the encoding {guessed.encoding}." in guessed.notes[0] and "--encoding" in guessed.notes[0]
    for unicode in ("utf-8", "utf-16"):
        assert cells(read(text.encode(unicode), encoding=encoding), "winner") == [(name,)]
    with pytest.raises(CourtcastError, match="not in the encoding ascii"):
        read(text.encode(encoding), encoding="ascii")


def test_an_invalid_byte_in_utf8_spoils_only_its_own_letter(read):
    table = read("id,player,birthdate,ioc\nA1,Zoë Marsh,,NOR\n".encode() + b"A2,Ren\xe9 Dell,,FRA\n")
    assert cells(table, "player") == [("Zoë Marsh",), ("Ren\ufffd Dell",)]
    assert "1 of its letters, the first on line 3" in table.notes[0]


@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize("length", [501, 200_000])
def test_a_long_cell_costs_its_row_only_if_it_is_read(read, length, quote):
    long, longest = quote + "x" * length + quote, "é" * 500
    table = read(f"date,winner,loser,notes,comment\nd,A,{long},,\nd,{longest},B,{long},{long}\n")
    assert cells(table, "line winner") == [(3, longest)]
    assert [(row.line, row.reason) for row in table.unreadable] == [
        (2, "loser is over the limit of 500 characters in a cell")
    ]


def dated(*dates):
    return HEADER + "".join(f"{date},A,B,6-0\n" for date in dates)


@pytest.mark.parametrize(
    ("dates", "stated", "expected"),
    [
        (["2024-03-04", "20240305"], "dmy", None),
        (["03/04/2024", "13/04/2024"], None, "dmy"),
        (["3.4.24", "4.13.24 10:30"], None, "mdy"),
        (["05-05-2024"], None, None),
        (["21/12/2024", "22/12/2024", "12/23/2024"], None, "dmy"),
        (["02/03/2024", "04/05/2024", "09/13/2024"], "dmy", "dmy"),
        (["02/03/2024", "09/14/2024", "09/13/2024"], "dmy", "mdy"),
        (["03/04/2024"], "mdy", "mdy"),
        (["13/04/2024"], "mdy", "dmy"),
        (["13/04/2024", "04/13/2024"], "mdy", "mdy"),
    ],
)
def test_date_order(read, dates, stated, expected):
    table = read(dated(*dates), date_order=stated)
    assert table.date_order == expected
    assert table.rows["date"].to_pylist() == dates


@pytest.mark.parametrize(
    ("dates", "message"),
    [
        (["05/05/2024", "03/04/2024", "45/04/2024"], "line 3 has '03/04/2024'.*--dates day-first"),
        (["13/04/2024", "04/13/2024"], "line 2 has '13/04/2024'.*line 3 has '04/13/2024'.*--dates"),
    ],
)
def test_date_order_is_never_guessed(read, dates, message):
    with pytest.raises(CourtcastError, match=message):
        read(dated(*dates))


def test_dates_half_converted_by_a_spreadsheet_are_pointed_out(read):
    assert "exchanged their day and month" in read(dated("2024-12-03", "13/03/2024")).notes[0]
    assert read(dated("2024-03-14", "13/03/2024")).notes == ()


def test_workbook_cells_become_text_on_their_own_rows(tmp_path):
    header = ["Date", "Winner", "Loser", "Best of", "Winner odds"]
    spring = [["Spring"], header, [datetime.date(2024, 3, 4), " A ", "B", 3, 1.57], [], header]
    spring.append([datetime.datetime(2024, 3, 5, 14, 30), "C", "D", 5.0, "2,25"])
    sheets = {"Spring": spring, "Notes": [["Bring balls"]], "Autumn": [header, ["d", "E", "F"]], "Blank": []}
    path = write_workbook(tmp_path / "club.xlsx", sheets, first_row=2)

    first, second = read_tables(path, LAYOUTS)
    assert cells(first, "line date winner best_of winner_odds") == [
        (5, "2024-03-04", "A", "3", "1.57"),
        (8, "2024-03-05 14:30:00", "C", "5", "2,25"),
    ]
    assert (first.label, second.label) == (str(path), f"{path} [Autumn]")
    assert "(Notes)" in first.notes[0]
    with pytest.raises(CourtcastError, match="several sheets"):
        read_table(path, LAYOUTS)


def test_a_caller_can_bring_its_own_layout(tmp_path):
    layout = Layout("fixtures", "fixtures", ("date", "player1", "odds1"), frozenset({"player1"}), ("date",))
    path = tmp_path / "fixtures.csv"
    path.write_text("Player 1;Date\nAl Marsh;20/01/2025\n")
    table = read_table(path, [layout])
    assert cells(table, "line date player1 odds1") == [(2, "20/01/2025", "Al Marsh", None)]
    assert table.date_order == "dmy"


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (b"", "a.csv", "a.csv: the file is empty"),
        (b"item,price\nnet,90\n", "a.csv", "no recognised header.*date, winner, loser"),
        (bytes(range(256)), "a.csv", "no recognised header"),
        (b"date,winner,score\nd,A,s\n", "a.csv", "line 1: .*plain matches but lacks loser"),
        (
            b"ATP,Date,Series,Court,Round,Winner,Loser,WRank,LRank,W1,L1,W2,L2,W3,L3,Wsets,Lsets,Comment\n",
            "a.csv",
            "tennis data matches but lacks location",
        ),
        (gzip.compress(CLEAN.encode())[:-9], "a.csv.gz", "damaged gzip"),
        (b"<html>Not found</html>", "a.xlsx", "not a workbook"),
        (b"PK\x03\x04 and no more", "a.xlsx", "not a workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "a.xls", "not a workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_gets_a_message(read, content, name, message):
    with pytest.raises(CourtcastError, match=message):
        read(content, name)


@pytest.mark.parametrize(
    ("limit", "unit"),
    [("MAX_FILE_BYTES", "bytes"), ("MAX_UNPACKED_BYTES", "bytes unpacked"), ("MAX_ROWS", "rows")],
)
def test_limits_hold_for_text_and_workbooks(read, tmp_path, monkeypatch, limit, unit):
    workbook = write_workbook(tmp_path / "a.xlsx", {"Sheet": [["date", "winner", "loser"], ["d", "A", "B"]]})
    monkeypatch.setattr(limits, limit, 1)
    for content in (gzip.compress(CLEAN.encode()), workbook.read_bytes()):
        with pytest.raises(CourtcastError, match=f"over the limit of 1 {unit}\\."):
            read(content)


def test_a_stray_cell_far_from_the_table_is_refused_before_it_fills_memory(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["date", "winner", "loser"])
        sheet.write(50_000, 500, "x")
    with pytest.raises(CourtcastError, match="cells in a sheet"):
        read_tables(tmp_path / "a.xlsx", LAYOUTS)
