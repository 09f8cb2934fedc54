from contextlib import nullcontext
from dataclasses import replace

import pytest

from courtcast.lineage.leaks import Analysis, LeakError
from courtcast.lineage.project import Column, Model
from courtcast.lineage.serving import feature_queries
from courtcast.warehouse.database import reading
from tests.lineage.examples import LEAKS, OTHER_REFUSALS, SAFE, compiled, grouped, with_feature

REFUSED = LEAKS | OTHER_REFUSALS


@pytest.mark.parametrize("name", REFUSED)
def test_a_leak_is_refused_with_its_model_column_and_path(project, name):
    sql, reason = REFUSED[name]
    with pytest.raises(LeakError) as refusal:
        Analysis(with_feature(project, sql)).features()
    message = str(refusal.value)
    assert message.startswith("Feature player1_x is refused, because of model ")
    assert reason in message
    assert message.endswith("mine.x -> match_features.player1_x")


def test_the_path_starts_at_the_outcome(project):
    with pytest.raises(LeakError, match=r"model mine: .* Path: matches.player1_won -> mine.x ->"):
        Analysis(with_feature(project, LEAKS["own_result"][0])).features()


@pytest.mark.parametrize(("setting", "reason"), [("has_side_effects", "hooks"), ("is_python", "a Python model")])
def test_what_the_query_does_not_show_is_refused(project, setting, reason):
    with pytest.raises(LeakError, match=reason):
        Analysis(with_feature(project, SAFE["running_total"], **{setting: True})).features()


@pytest.mark.parametrize("name", SAFE)
def test_a_safe_feature_is_accepted_and_served_as_it_is_trained(project, before, name):
    served, for_a_draw = feature_queries(with_feature(project, SAFE[name]))
    with reading(before.warehouse) as connection:
        connection.execute("""
            create temp table resolved_fixtures as
            select *, row_number() over () as line from (from features.match_spine order by match_id limit 30);
            create temp table given_draw_rounds as select line, round from resolved_fixtures;
            create temp table given_draw_wins as select player1_id as player_id, round from resolved_fixtures
        """)
        assert len(connection.execute(for_a_draw).fetchall()) == 30
        trained = connection.execute(f"""
            select match_id, cast(x as float) from resolved_fixtures
            left join (from ({compiled(project, SAFE[name])}) where side = 1) using (match_id)
        """).fetchall()
        assert sorted(connection.execute(served).fetchall()) == sorted(trained)
    assert len({value for _, value in trained}) > 1


def test_a_build_with_a_leak_fails_and_changes_nothing(after, home):
    home.copy_of(after)
    (home.folder / "features" / "peek.sql").write_text(
        "select match_id, h.minutes as length from {{ ref('match_spine') }}\n"
        "join {{ ref('matches') }} as h using (match_id)"
    )
    (home.folder / "features" / "hooked.sql").write_text(
        "{{ config(post_hook='select 1') }} select match_id, best_of as sets from {{ ref('match_spine') }}"
    )
    message = home.run("build", status=1).stderr
    assert "Feature length is refused, because of model peek" in message
    assert "Path: matches.minutes -> peek.length -> match_features.length" in message
    assert "Feature sets is refused, because of model hooked: the leak check does not understand hooks" in message
    assert home.warehouse.read_bytes() == after.warehouse.read_bytes()


def with_outside_table(project):
    columns = dict.fromkeys(["match_id", "player_id", "known_order", "known_date", "x"], Column())
    table = Model("reports", "outside", "select 1", columns, is_outside_table=True)
    return replace(project, models={**project.models, "reports": table})


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ("s.earliest_order > h.known_order", None),
        ("s.earliest_order - 700 >= h.known_order", None),
        ("s.played_order > h.known_order", "may be an estimate"),
        ("s.earliest_order >= h.known_order", "not strict"),
        ("s.earliest_order + 100 > h.known_order", "later ones; join it on `earliest_order > known_order`"),
        ("s.match_date > h.known_date", "later ones"),
        ("s.match_id = h.match_id", "later ones"),
    ],
)
@pytest.mark.parametrize(
    "table",
    [
        "@reports",
        "(select *, sum(x) over (order by known_order) as total from @reports)",
        """(
            select r.match_id || '' as match_id, r.player_id, r.known_order, o.known_date, o.x from @player_results as r
            asof left join @reports as o on r.player_id = o.player_id and r.known_order > o.known_order
        )""",
    ],
)
def test_an_outside_table_is_read_only_as_of_the_earliest_moment(project, table, condition, reason):
    sql = grouped("max(h.x)", f"s.player_id = h.player_id and {condition}", table)
    with pytest.raises(LeakError, match=reason) if reason else nullcontext():
        assert "reports.x" in Analysis(with_feature(with_outside_table(project), sql)).features()["player1_x"].sources
