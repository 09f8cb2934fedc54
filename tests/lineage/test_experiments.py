"""The check by experiment, which knows nothing of the static one."""

import json

import pandas as pd
import pytest

from courtcast.flows.builds.leak_experiments import run_experiments
from courtcast.warehouse.publishing import drafting
from tests.lineage.examples import LEAKS, SAFE, compiled
from tests.small_tour import cut


def test_our_features_and_the_user_s_pass(before, home):
    outcomes = json.loads(home.copy_of(before).run("leak-test", "--models", "elo,logistic", "--format", "json").stdout)
    assert [(row["experiment"], row["passed"]) for row in outcomes] == [("flip", True), ("truncation", True)]
    assert min(row["matches"] for row in outcomes) > 1000
    assert min(row["forecasts"] for row in outcomes) > 0
    assert home.warehouse.read_bytes() == before.warehouse.read_bytes()


def test_every_leak_is_caught_and_nothing_safe(project, before, home, monkeypatch):
    examples = {f"leak_{name}": sql for name, (sql, _) in LEAKS.items()}
    examples |= {f"safe_{name}": sql for name, sql in SAFE.items()}

    def rebuild(draft):
        """The compiled SQL, without dbt's start-up. The ratings are left as they are."""
        for name in ("results", "form_history", "match_spine"):
            model = project.models[name]
            draft.connection.execute(f"create or replace table {model.schema}.{name} as {model.code}")
        columns = " union all ".join(
            f"select match_id, '{name}' as name, round(x, 4) as x from ({compiled(project, sql)}) where side = 1"
            for name, sql in examples.items()
        )
        draft.connection.execute(f"""
            create or replace table features.match_features as
            select match_id, {", ".join(f"(min(x) filter (name = '{name}'))::float as {name}" for name in examples)}
            from ({columns}) group by match_id
        """)

    monkeypatch.chdir(home.copy_of(before).folder)
    with drafting(home.warehouse) as draft:
        rebuild(draft)
        flip, truncation = run_experiments(draft, {}, rebuild=rebuild)
    assert {*flip.changed_features, *truncation.changed_features} == {f"leak_{name}" for name in LEAKS}
    assert "leak_own_result" in set(flip.changed_features) - set(truncation.changed_features)
    assert "leak_plays_the_next_round" in set(truncation.changed_features) - set(flip.changed_features)


@pytest.mark.parametrize(("tour", "is_same"), [("atp", True), ("wta", False)])
def test_files_cut_at_a_date_give_the_same_earlier_features(before, after, tour, is_same):
    """The women's files also had a result corrected, which shows that the comparison can fail."""
    query = f"""
        select columns(lambda name: not regexp_matches(name, 'wins_lately|long_matches')) from features.match_features
        where match_id in (select match_id from core.matches where tour = '{tour}' and match_date < '{cut():%Y-%m-%d}')
        order by match_id
    """
    early, late = before.query(query), after.query(query)
    assert len(early) > 1000
    if is_same:
        pd.testing.assert_frame_equal(early, late, check_exact=True)
    else:
        assert not early.equals(late)
