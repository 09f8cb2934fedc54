from contextlib import redirect_stdout

import pandas as pd
import pytest

from courtcast.cli.printing import show
from courtcast.serving.tables import Table, from_frame

GAPS = pd.DataFrame({"a": [float("nan")], "b": [pd.NaT], "c": pd.array([None], "Int64"), "d": [None], "e": [-1]})


@pytest.mark.parametrize("table", [from_frame(GAPS), Table(list("abcde"), [[float("nan"), None, None, None, -1]])])
def test_a_missing_value_is_an_empty_cell(table, capsys):
    show(table, "csv")
    assert capsys.readouterr().out == "a,b,c,d,e\n,,,,-1\n"
    show(table, "table")
    assert capsys.readouterr().out.splitlines()[-1].strip() == "-1"


def test_accents_are_utf8_and_marked_only_at_the_start_of_a_file(tmp_path, capsys):
    table = Table(["name"], [["Świątek"]])
    for _ in range(2):
        with (tmp_path / "out.csv").open("a", encoding="cp1252") as file, redirect_stdout(file):
            show(table, "csv")
    assert (tmp_path / "out.csv").read_bytes() == b"\xef\xbb\xbf" + "name\nŚwiątek\n".encode() * 2
    show(table, "csv")
    assert capsys.readouterr().out == "name\nŚwiątek\n"
