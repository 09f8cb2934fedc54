"""A correction loads and is counted. A file that has lost much of what it held is refused."""

from datetime import date, timedelta

import pytest
import xlsxwriter

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources.ingest import ingest

LAYOUTS = {
    "plain": ("date,winner,loser", "{day},{winner},{loser}"),
    "two players": ("tourney_date,player1,player2,winner", "{day},{winner},{loser},1"),
    "sackmann": (
        "tourney_id,tourney_date,round,winner_id,winner_name,loser_id,loser_name",
        "1,{day},F,1,{winner},2,{loser}",
    ),
    "tennis-data": ("Location,Date,Round,Winner,Loser,W1,L1", "Lake,{day},F,{winner},{loser},6,1"),
    "valuebetennis": (
        "date,genre,joueur1,joueur1_id,joueur2,joueur2_id,vainqueur_id",
        "{day},atp,{winner},1,{loser},2,1",
    ),
    "rankings": ("ranking_date,rank,player", "{day},1,{winner}"),
}


def season(year=2024, count=40):
    """The same four players, in the same order, in every year."""
    days = (date(year, 1, 1) + timedelta(3 * number) for number in range(count))
    return [(day, "ABCD"[number % 4], "BCDA"[number % 4]) for number, day in enumerate(days)]


def text(rows, layout="plain"):
    header, line = LAYOUTS[layout]
    return "\n".join([header, *(line.format(day=day, winner=a, loser=b) for day, a, b in rows), ""])


def row_count(connection):
    return connection.execute("select count(*) from raw.plain_matches").fetchall()[0][0]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("rows", "lost"), [(season()[:25], 15), (season(2023), 40)], ids=["cut", "other season"])
def test_a_file_that_lost_its_rows_is_refused(connection, write, layout, rows, lost):
    ingest(connection, [write("atp.csv", text(season(), layout))])
    with pytest.raises(CourtcastError, match=f"lose {lost} of the 40 rows .* now has {len(rows)}.\n.*--allow-removals"):
        ingest(connection, [write("atp.csv", text(rows, layout))])


def test_biographies_are_guarded_and_the_user_can_insist(connection, write):
    lines = ["id,player,birthdate,ioc\n", *(f"A{number},Al,,NOR\n" for number in range(8))]
    ingest(connection, [write("a.csv", "".join(lines)), write("b.csv", "".join(lines[:-1]).replace("A", "B"))])
    report = ingest(connection, [path := write("a.csv", "".join(lines[:2]))], allows_removals=True)
    assert report.removal_note == f"Removed 7 rows: 7 from {path}."
    with pytest.raises(CourtcastError, match="lose 6 of the 7"):
        ingest(connection, [write("b.csv", lines[0] + "B0,Bl,,NOR\n")])


CORRECTIONS = {
    "emptied": (40, text([]), 40),
    "ten deleted": (40, text(season()[10:]), 10),
    "deleted and re-dated": (40, text([(date(2024, 9, 9), "B", "C"), *season()[2:]]), 1),
    "all a day later": (40, text([(day + timedelta(1), a, b) for day, a, b in season()]), 0),
    "a player renamed": (40, text(season()).replace("A", "Ada").replace("C", "Cleo"), 0),
    "saved again": (40, "loser;winner;date\n" + "".join(f"{b};{a};{d:%m/%d/%y}\n" for d, a, b in season()[::-1]), 0),
    "another layout": (40, text(season(), "sackmann"), 0),
    "most of a small file": (5, text(season()[:2]), 3),
}


@pytest.mark.parametrize(("count", "new", "removed"), CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_correction_loads_and_says_what_it_removed(connection, write, count, new, removed):
    ingest(connection, [write("atp.csv", text(season(count=count)))])
    assert ingest(connection, [write("atp.csv", new)]).removal_note.startswith(f"Removed {removed} row")


def test_rows_that_moved_to_another_file_are_not_lost(connection, write):
    folder = write("a.csv", text(season())).parent
    ingest(connection, [folder])
    write("a.csv", text(season()[:5]))
    write("b.csv", text(season()[5:]))
    assert (ingest(connection, [folder]).removal_note, row_count(connection)) == ("Removed 0 rows.", 40)


def test_a_workbook_may_rename_or_empty_a_sheet_but_not_lose_one(connection, write):
    path = write("club.xlsx", "")

    def load(**sheets):
        with xlsxwriter.Workbook(path) as workbook:
            for name, rows in sheets.items():
                sheet = workbook.add_worksheet(name)
                for number, line in enumerate(text(rows).splitlines()):
                    sheet.write_row(number, 0, line.split(","))
        ingest(connection, [path])
        return row_count(connection)

    assert load(new=season(), old=season(2023, 2), older=season(2022, 9)) == 51
    assert load(renamed=season(), old=season(2023, 2), older=[]) == 42
    with pytest.raises(CourtcastError, match=r"club\.xlsx \[old\] would lose 2 of the 2"):
        load(renamed=season())


@pytest.mark.parametrize("has_unchanged_file", [True, False])
def test_a_renamed_folder_s_edited_file_replaces_its_rows(connection, write, has_unchanged_file):
    folder = write("data/old/2024.csv", text(season())).parent.parent
    write("data/2023.csv", text(season(2023, 3 * has_unchanged_file)))
    ingest(connection, [folder])
    renamed = folder.rename(folder.with_name("tennis"))
    write("tennis/old/2024.csv", text(season()[1:]))
    assert ingest(connection, [renamed]).removal_note.startswith("Removed 1 row:")
    assert row_count(connection) == 39 + 3 * has_unchanged_file


def test_a_namesake_of_a_deleted_file_is_another_file(connection, write):
    ingest(connection, [old := write("first/results.csv", text(season(2023)))])
    old.unlink()
    ingest(connection, [write("second/results.csv", text(season()))])
    assert row_count(connection) == 80
