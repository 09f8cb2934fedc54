"""Properties of the cell parsers. Each example is a batch of cells, read by one query."""

from datetime import date

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dbt_project.cleaning.compiled_project import render

quick = settings(max_examples=8, derandomize=True, deadline=None, database=None)

PIECES = [*"0123456789-/.,:()[] eE+'T", "00", "99999999999", "2024", "Jan", "RET", "nan", "inf", "\u00a0", "٣", "é"]
anything = st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
words = st.text("abcdefghijklmnopqrstuvwxyz", min_size=5, max_size=9).map(str.title)
finished_sets = st.sampled_from([(6, 0), (6, 4), (7, 5), (7, 6)])


def batches(cells):
    return st.lists(cells, min_size=40, max_size=40)


@pytest.fixture(scope="module")
def run():
    connection = duckdb.connect(config={"threads": 1})

    def run(sql, cells):
        connection.execute("create or replace table cells as select unnest(cast(? as varchar[])) as cell", [cells])
        return connection.execute(sql).fetchall()

    return run


@pytest.fixture(scope="module")
def parse(run):
    queries = {}

    def parse(call, cells):
        if call not in queries:
            queries[call] = render("select {{ " + call + " }} from cells")
        return [value for (value,) in run(queries[call], cells)]

    return parse


@pytest.fixture(scope="module")
def scores(models):
    sql = models["model.courtcast.scores"]["compiled_code"]
    return sql.replace(models["model.courtcast.source_rows"]["relation_name"], "(select cell as score from cells)")


NAME_PARTS = render("{{ with_name_parts('(select cell as name from cells)') }}")


@quick
@given(batches(anything))
def test_no_parser_raises(run, parse, scores, cells):
    for call in ("parse_number('cell')", "parse_count('cell', 'tinyint')", "parse_id('cell')", "fold('cell')"):
        assert len(parse(call, cells)) == len(cells)
    for order in ("null", "'dmy'", "'mdy'"):
        assert len(parse(f"parse_date('cell', \"{order}\")", cells)) == len(cells)
    assert len(run(scores, cells)) == len(set(cells))
    assert len(run(NAME_PARTS, cells)) == len(cells)


@quick
@given(batches(st.dates(date(1970, 1, 1), date(2060, 1, 1))))
def test_dates_round_trip(parse, days):
    forms = {
        "null": ["%Y%m%d", "%Y-%m-%d", "%Y/%m/%d %H:%M", "%d %b %Y", "%A, %B %d, %Y", "%d-%b-%y"],
        "'dmy'": ["%d/%m/%Y", "%d.%m.%y %H:%M"],
        "'mdy'": ["%m/%d/%Y", "%m-%d-%y"],
    }
    for order, patterns in forms.items():
        cells = [day.strftime(pattern) for pattern in patterns for day in days]
        assert parse(f"parse_date('cell', \"{order}\")", cells) == days * len(patterns)


def test_an_ambiguous_date_is_not_guessed(parse):
    assert parse("parse_date('cell', 'null')", ["03/04/2024", "04/04/2024"]) == [None, date(2024, 4, 4)]


@quick
@given(batches(st.integers(0, 9_999_999)))
def test_counts_and_ids_round_trip(parse, counts):
    forms = ["{}", "{}.0", "{:,}", "{:,.2f}", "{:.7E}"]
    cells = [form.format(count) for form in forms for count in counts]
    cells += [cell.translate(str.maketrans(".,", ",.")) for cell in cells]
    assert parse("parse_count('cell')", cells) == counts * 2 * len(forms)
    assert parse("parse_id('cell')", cells) == [str(count).lstrip("0") for count in counts] * 2 * len(forms)


def test_a_fraction_is_no_count(parse):
    assert parse("parse_count('cell')", ["1.5", ".5", "12,75", "1.25E+00", "1.2345"]) == [None] * 5


@quick
@given(batches(st.integers(1001, 999_999).map(lambda thousandths: thousandths / 1000)))
def test_numbers_round_trip(parse, prices):
    cells = [*map(str, prices), *(str(price).replace(".", ",") for price in prices)]
    assert parse("parse_number('cell')", cells) == prices * 2


@quick
@given(batches(st.tuples(st.lists(finished_sets, max_size=1), st.lists(finished_sets, min_size=2, max_size=3))))
def test_scores_round_trip(run, scores, results):
    expected = {}
    for lost_sets, won_sets in results:
        sets = [games[::-1] for games in lost_sets] + won_sets
        text = " ".join(f"{won}-{lost}" + "(8)" * (won + lost == 13) for won, lost in sets)
        expected[text] = (text, True, *map(sum, zip(*sets, strict=True)))
    found = run(f"select score, is_finished, winner_games, loser_games from ({scores})", list(expected))
    assert sorted(found) == sorted(expected.values())


@quick
@given(batches(st.tuples(words, words)))
def test_every_way_to_write_a_name_has_one_short_key(run, names):
    forms = ["{0} {1}", "{1}, {0}", "{1} {0[0]}.", "{0[0]}. {1}"]
    cells = [form.format(*name) for name in names for form in forms]
    keys = dict(run(f"select name, short_key from ({NAME_PARTS})", cells))
    assert [keys[cell] for cell in cells] == [f"{given[0]} {last}".lower() for given, last in names for _ in forms]
