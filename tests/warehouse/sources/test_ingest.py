"""Loading is repeatable: what `raw` holds depends on the files, not on how often or in what order."""

from itertools import permutations

import duckdb
import pytest
import xlsxwriter

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.ingest import has_changes, ingest
from courtcast.warehouse.sources.raw_tables import create_raw_tables

EVENT_HEADER = "tourney_id,tourney_date,round,winner_id,winner_name,loser_id,loser_name\n"
SACKMANN = EVENT_HEADER + "2024-1,20240304,F,101,Al Marsh,102,Bo Reed\n"
TML = EVENT_HEADER + "2024-1,20240304,F,M0A1,Al Marsh,R0B2,Bo Reed\n"
TENNIS_DATA = "{},Location,Date,Tier,Round,Winner,Loser,W1,L1,B365W\n1,Lake,2024-03-04,T1,F,A,B,6,1,1.5\n"


def plain(*winners, date="2024-03-04"):
    return "date,winner,loser\n" + "".join(f"{date},{winner},Zed\n" for winner in winners)


def query(connection, sql):
    return connection.execute(sql).fetchall()


def winners(connection):
    return query(
        connection,
        "select parse_filename(path), winner from raw.plain_matches full join raw.files using (file_id) order by all",
    )


def outcomes(report):
    return [file.outcome for file in report.files]


def test_rows_arrive_as_text_with_their_file_and_line(connection, write):
    path = write("2024.csv", TENNIS_DATA.format("WTA") + "1,La")
    (file,) = ingest(connection, [path]).files
    create_raw_tables(connection)

    assert (file.path, file.source, file.outcome, file.rows) == (path, "tennis-data", "new", 2)
    assert query(connection, "select file_id, line, series, w1, w2, other_cells from raw.tennis_data_matches") == [
        (1, 2, "T1", "6", None, {"b365w": "1.5"})
    ]
    assert query(connection, "from raw.unreadable_lines") == [(1, 3, "1,La", "the last line is cut off")]
    assert query(connection, "select path, label, layout, tour, is_simulated, row_count from raw.files") == [
        (str(path.resolve()), str(path), "tennis_data_matches", "wta", False, 2)
    ]


def test_loading_again_changes_nothing_and_parses_nothing(connection, write, monkeypatch):
    path = write("club.csv", plain("Al"))
    assert has_changes(connection, [path])
    assert ingest(connection, [path, path.parent]).changed
    before = query(connection, "from raw.files")

    monkeypatch.delattr("courtcast.warehouse.sources.tables.read_tables")
    assert not has_changes(connection, [path.parent])
    report = ingest(connection, [path])
    assert (outcomes(report), report.changed) == (["unchanged"], False)
    assert query(connection, "from raw.files") == before


def test_has_changes_needs_no_write_access_and_ignores_unrelated_files(write, tmp_path):
    folder = write("club.csv", plain("Al")).parent
    write("shopping.csv", "item,price\nnet,90\n")
    with duckdb.connect(tmp_path / "w.duckdb") as writer:
        ingest(writer, [folder])
    with duckdb.connect(tmp_path / "w.duckdb", read_only=True) as reader:
        assert not has_changes(reader, [folder])
        assert has_changes(reader, [folder], tour="wta")
        write("club.csv", plain("Al", "Bo"))
        assert has_changes(reader, [folder])


def test_a_changed_file_replaces_only_its_own_rows(connection, write):
    ingest(connection, [write("a.csv", plain("Al") + "2024-0"), write("b.csv", plain("Bo"))])
    assert outcomes(ingest(connection, [write("a.csv", plain("Cy", "Di"))])) == ["replaced"]
    assert winners(connection) == [("a.csv", "Cy"), ("a.csv", "Di"), ("b.csv", "Bo")]
    assert query(connection, "from raw.unreadable_lines") == []

    ingest(connection, [write("a.csv", plain())])
    assert winners(connection) == [("a.csv", None), ("b.csv", "Bo")]


@pytest.mark.parametrize("order", list(permutations(["a.csv", "b.csv"])))
def test_a_copy_adds_nothing_and_outlives_its_original(connection, write, order):
    ingest(connection, [write(order[0], plain("Al"))])
    copy = ingest(connection, [write(order[1], plain("Al"))])
    assert (outcomes(copy), copy.changed, copy.rows_changed) == (["copy"], True, False)
    assert winners(connection) == [("a.csv", "Al")]

    ingest(connection, [write("a.csv", plain("Bo"))])
    assert winners(connection) == [("a.csv", "Bo"), ("b.csv", "Al")]


def test_a_renamed_file_goes_on_replacing_its_rows(connection, write):
    old = write("a.csv", plain("Al"))
    ingest(connection, [old])
    assert outcomes(ingest(connection, [old.rename(old.with_name("b.csv"))])) == ["copy"]
    ingest(connection, [write("b.csv", plain("Bo"))])
    assert winners(connection) == [("b.csv", "Bo")]


def test_a_copy_takes_the_tour_of_its_original(connection, write):
    report = ingest(connection, [write("backup.csv", TML), write("new_wta.csv", TML)])
    assert [(file.tour, file.outcome) for file in report.files] == [("wta", "copy"), ("wta", "new")]


def test_the_other_tour_saved_under_the_same_name_is_added(connection, write):
    ingest(connection, [write("2024.csv", TENNIS_DATA.format("ATP"))])
    assert outcomes(ingest(connection, [write("2024.csv", TENNIS_DATA.format("WTA"))])) == ["new"]
    ingest(connection, [write("2024.csv", TENNIS_DATA.format("ATP").replace(",A,", ",C,"))])
    rows = "select tour, winner from raw.tennis_data_matches left join raw.files using (file_id) order by all"
    assert query(connection, rows) == [("atp", "C"), ("wta", "A")]


@pytest.mark.parametrize(
    ("name", "text", "option", "source", "tour"),
    [
        ("atp.csv", TENNIS_DATA.format("WTA"), "atp", "tennis-data", "wta"),
        ("atp/wta_matches_2024.csv", SACKMANN, "atp", "sackmann", "wta"),
        ("atp/matches.csv", SACKMANN, "wta", "sackmann", "wta"),
        ("atp/tennis_wta/old/flatpack.csv", SACKMANN, None, "sackmann", "wta"),
        ("2024.csv", TML, None, "tml", "atp"),
        ("2024_wta.csv", TML, None, "tml", "wta"),
        ("2024.csv", TML, "wta", "tml", "wta"),
        ("atp/club.csv", plain("Al"), None, "plain", None),
        ("WTA2024.csv", plain("Al"), None, "plain", "wta"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_tour_and_source(connection, write, name, text, option, source, tour):
    path = write(name, text)
    ingest(connection, [path], option)
    assert query(connection, "select source, tour from raw.files") == [(source, tour)]
    assert not has_changes(connection, [path], option)


def test_an_unknown_tour_is_asked_for(connection, write):
    with pytest.raises(CourtcastError, match=r"matches\.csv does not say which tour.*--tour"):
        ingest(connection, [write("matches.csv", SACKMANN)])


def test_a_stated_tour_can_be_corrected_and_is_remembered(connection, write):
    path = write("matches.csv", SACKMANN)
    rows = "select tour, round from raw.sackmann_matches left join raw.files using (file_id)"
    ingest(connection, [path], "atp")
    assert outcomes(ingest(connection, [path], "wta")) == ["replaced"]
    assert query(connection, rows) == [("wta", "F")]
    ingest(connection, [write("matches.csv", SACKMANN.replace(",F,", ",SF,"))])
    assert query(connection, rows) == [("wta", "SF")]


def test_a_stated_date_order_can_be_corrected_and_is_remembered(connection, write):
    path = write("club.csv", plain("Al", date="03/04/2024"))
    ingest(connection, [path], date_order="dmy")
    assert outcomes(ingest(connection, [path], date_order="mdy")) == ["replaced"]
    ingest(connection, [write("club.csv", plain("Bo", date="03/04/2024"))])
    assert query(connection, "select date_order from raw.files") == [("mdy",)]
    assert winners(connection) == [("club.csv", "Bo")]


def test_each_sheet_loads_under_its_own_tour(connection, write):
    path = write("season.xlsx", "")
    with xlsxwriter.Workbook(path) as workbook:
        for name in ("ATP", "WTA"):
            sheet = workbook.add_worksheet(name)
            for number, line in enumerate(SACKMANN.splitlines()):
                sheet.write_row(number, 0, line.split(","))
    ingest(connection, [path])
    assert query(connection, "select sheet, label, tour from raw.files order by all") == [
        ("ATP", str(path), "atp"),
        ("WTA", f"{path} [WTA]", "wta"),
    ]


def test_what_else_a_folder_holds_is_skipped_and_listed(connection, write):
    folder = write("club.csv", plain("Al")).parent
    others = {
        ".hidden.csv": (plain("Bo"), "hidden or lock file"),
        "blank.csv": ("", "the file is empty"),
        "doubles.csv": (plain("Al/Bo"), "doubles matches"),
        "fixtures.csv": ("date,player1,player2\nd,A,B\n", "the header looks like plain matches but lacks winner"),
        "next_season.csv": (plain(), "no rows under the header"),
        "notes.md": ("Notes", "not a CSV file or workbook"),
        "pairs.csv": ("tourney_id,winner1_id,winner2_id\n1,2,3\n", "doubles matches"),
        "shopping.csv": ("item,price\nnet,90\n", "no recognised header"),
        "~$club.xlsx": ("lock", "hidden or lock file"),
    }
    expected = [(write(name, text), reason) for name, (text, reason) in others.items()]
    assert ingest(connection, [folder]).skipped == expected
    assert winners(connection) == [("club.csv", "Al")]


def test_an_unrelated_file_is_an_error_when_named_or_alone(connection, write):
    unrelated = write("other/shopping.csv", "item,price\nnet,90\n")
    with pytest.raises(CourtcastError, match=r"shopping\.csv: no recognised header"):
        ingest(connection, [write("club.csv", plain("Al")), unrelated])
    with pytest.raises(CourtcastError, match="No results files in"):
        ingest(connection, [unrelated.parent])
    with pytest.raises(CourtcastError, match="does not exist"):
        ingest(connection, [unrelated.parent / "missing"])


def test_results_that_lack_a_column_are_an_error_even_in_a_folder(connection, write):
    write("a.csv", plain("Al"))
    with pytest.raises(CourtcastError, match="lacks loser"):
        ingest(connection, [write("b.csv", "date,winner,score\nd,A,s\n").parent])


@pytest.mark.parametrize(("name", "text"), [("b.xlsx", "<html>"), ("b.xlsx", "PK\x03\x04 cut"), ("b.csv", "")])
def test_a_damaged_file_is_skipped_unless_it_was_loaded(connection, write, name, text):
    folder = write("a.csv", plain("Al")).parent
    damaged = write(name, text)
    assert [path for path, _ in ingest(connection, [folder]).skipped] == [damaged]
    assert not has_changes(connection, [folder])

    ingest(connection, [write(name, plain("Bo"))])
    write(name, text)
    assert has_changes(connection, [folder])
    with pytest.raises(CourtcastError, match="rows that were loaded from it are kept"):
        ingest(connection, [folder])


def date_orders(connection):
    return dict(query(connection, "select parse_filename(path), date_order from raw.files"))


def on_days(*days):
    return "date,winner,loser\n" + "".join(f"{day}/2024,Al,Zed\n" for day in days)


@pytest.mark.parametrize("added", [["09/13"], ["09/13", "09/14", "09/15"]])
def test_added_rows_never_turn_a_stated_order_round(connection, write, added):
    ingest(connection, [write("a.csv", on_days("02/03", "04/05"))], date_order="dmy")
    report = ingest(connection, [write("a.csv", on_days("02/03", "04/05", *added))])
    assert date_orders(connection) == {"a.csv": "dmy"}
    assert f"day-first, which {len(added)} of its dates cannot be (line 4 has '09/13/2024')" in report.notes[0]


def test_a_file_that_shows_no_order_takes_its_siblings_if_they_agree(connection, write):
    write("a.csv", on_days("01/02"))
    write("b.csv", on_days("01/02", "03/04", "12/23"))
    folder = write("c.csv", on_days("21/12", "22/12")).parent
    ingest(connection, [folder])
    assert date_orders(connection) == {"a.csv": "dmy", "b.csv": "dmy", "c.csv": "dmy"}

    write("d.csv", on_days("12/21", "12/22"))
    write("e.csv", on_days("02/03"))
    with pytest.raises(CourtcastError, match=r"e\.csv: line 2 has '02/03/2024'.*--dates"):
        ingest(connection, [folder])


def test_a_stated_encoding_corrects_a_file_and_is_remembered(connection, write):
    path = write("a.csv", "")
    path.write_bytes(plain("Věra Dvořáčková").encode("cp1250"))
    ingest(connection, [path], encoding="cp1252")
    ingest(connection, [path], encoding="cp1250")
    assert winners(connection) == [("a.csv", "Věra Dvořáčková")]
    path.write_bytes(plain("Łucja Żółć").encode("cp1250"))
    ingest(connection, [path])
    assert winners(connection) == [("a.csv", "Łucja Żółć")]


def test_simulated_and_real_files_never_share_a_warehouse(connection, write):
    simulated = write("demo.csv", "date,winner,loser,simulated\n2024-03-04,Al,Bo,1\n")
    ingest(connection, [simulated, write("ids.csv", "player_id,same_as\na,b\n")])
    with pytest.raises(CourtcastError, match=r"demo\.csv is simulated and .*club\.csv is real"):
        ingest(connection, [write("club.csv", plain("Al"))])


def test_a_mapping_takes_effect_on_files_that_were_loaded_or_skipped(connection, write):
    text = "date,winner,loser,Victor\n2024-03-04,Al,Zed,Bo\n"
    folder = write("a.csv", text).parent
    write("b.csv", "Tag,Victor,Besiegt\n13.03.2024,Cy,Zed\n")
    ingest(connection, [folder, write(".old/copy.csv", text)])
    assert winners(connection) == [("copy.csv", "Al")]

    mapping = {"victor": "winner", "Tag": "date", "Besiegt": "loser"}
    assert has_changes(connection, [folder / "a.csv"], mapping=mapping)
    assert outcomes(ingest(connection, [folder], mapping=mapping)) == ["replaced", "new"]
    assert winners(connection) == [("b.csv", "Cy"), ("copy.csv", "Bo")]
    assert not has_changes(connection, [folder], mapping=mapping)


def test_a_column_mapped_to_nothing_is_not_read(connection, write):
    path = write("a.csv", "date,winner,loser,Series,tour\n2024-03-04,Al,Zed,C,North\n")
    ingest(connection, [path], mapping={"Series": "", "tour": ""})
    assert query(connection, "select level, tour from raw.plain_matches") == [(None, None)]


def test_ignored_columns_are_listed_once_for_files_that_share_them(connection, write):
    for name in "ab":
        folder = write(f"{name}.csv", f"date,winner,loser,Odd_1,Blank,WPts\n2024-03-04,{name},Zed,1.5,,90\n").parent
    write("c.csv", "ATP,Location,Date,Round,Winner,Loser,W1,L1,XW,XL,Elo\n1,Lake,2024-03-04,F,A,B,6,1,1.5,2.5,1600\n")
    write("d.csv", "id,player,birthdate,ioc,coaches\nA1,Al Marsh,19990101,NOR,Bo Reed\n")
    assert [note.split(". ")[0] for note in ingest(connection, [folder]).notes] == [
        f"Ignored columns in {folder / 'a.csv'} and 1 more: odds1",
        f"Ignored columns in {folder / 'c.csv'}: elo.",
    ]


def test_a_new_season_without_rows_changes_nothing(connection, write):
    folder = ingest(connection, [write("2024.csv", TML)]).files[0].path.parent
    new_season = write("2025.csv", EVENT_HEADER)
    for paths in ([folder], [new_season]):
        assert not has_changes(connection, paths) and not ingest(connection, paths).changed


def event_rows(*rows):
    """From texts such as 'QF A B': the round, the winner and the loser, in one event."""
    lines = (f"2024-1,20240304,{name.strip('?')},{a}1,{a},{b}1,{b},O\n" for name, a, b in map(str.split, rows))
    return EVENT_HEADER.replace("\n", ",indoor\n") + "".join(lines)


def carried(connection):
    return query(
        connection,
        """
        select winner_name, row_count from raw.tml_matches inner join raw.files using (file_id)
        where is_carried and contains(parse_filename(label), 'ongoing') order by all
    """,
    )


@pytest.mark.parametrize(
    ("left", "season", "is_kept"),
    [
        ("QF A B", ["QF C D"], True),
        ("QF A B", ["QF B A"], False),
        ("QF A B", ["QF A C"], False),
        ("QF A B", ["R16 A C"], True),
        ("RR A B", ["RR A C"], True),
        ("SF A B", ["RR A B"], True),
        ("QF A B", ["F C D"], False),
        ("QF A B", ["SF C E", "? C D"], False),
        ("Q2 A B", ["F C D"], True),
    ],
)
def test_a_match_is_carried_until_the_season_has_it_or_its_event_is_over(connection, write, left, season, is_kept):
    ingest(connection, [write("ongoing_tourneys.csv", event_rows(left))])
    ingest(connection, [write("ongoing_tourneys.csv", event_rows()), write("2024_wta.csv", event_rows(left))])
    assert carried(connection) == [("A", 1)]
    ingest(connection, [write("2024.csv", event_rows(*season))])
    assert carried(connection) == ([("A", 1)] if is_kept else [])


def test_only_what_left_an_ongoing_file_is_carried_and_it_can_be_withdrawn(connection, write):
    first = event_rows("QF A B", "QF C D")
    for text in (first, event_rows("QF D C", "F E F"), first, event_rows("QF D C")):
        ingest(connection, [path := write("ongoing_tourneys.csv", text)])
    assert carried(connection) == [("A", 1), ("E", 1)]
    assert ingest(connection, [path], drops_carried=True).changed
    assert query(connection, "select winner_name from raw.tml_matches") == [("D",)]
