from dataclasses import replace

import pytest

from courtcast.lineage import versions
from courtcast.lineage.catalogue import feature_catalogue
from tests.lineage.examples import with_feature

FEATURE = """
    select sides.match_id, sides.side, coalesce(ratings.elo, 1500) as x
    from @match_sides as sides
    asof left join @elo_history as ratings
        on sides.player_id = ratings.player_id and sides.played_order > ratings.known_order
"""


def version(project, sql=FEATURE):
    [record] = feature_catalogue(with_feature(project, sql))
    return record["version"]


def edited(project, name, **changes):
    return replace(project, models={**project.models, name: replace(project.models[name], **changes)})


def test_reformatting_keeps_the_version(project):
    reformatted = """
        -- The rating so far.
        SELECT Sides.match_id, "sides"."side", COALESCE( ratings.ELO,1500 ) x FROM @match_sides sides
        ASOF LEFT OUTER JOIN @elo_history ratings /* strictly */
        ON sides.player_id=ratings.player_id AND sides.played_order>ratings.known_order
    """
    assert version(project, reformatted) == version(project)
    commented = edited(project, "elo_history", code=project.models["elo_history"].code + "\n# A remark.\n")
    assert version(commented) == version(project)


@pytest.mark.parametrize(("old", "new"), [("1500", "1400"), ("ratings.elo", "ratings.clay_elo"), ("left ", "")])
def test_a_change_of_meaning_alters_the_version(project, old, new):
    assert version(project, FEATURE.replace(old, new)) != version(project)


def test_only_an_upstream_model_alters_the_version(project):
    def changed(name):
        return edited(project, name, code=f"select * from ({project.models[name].code}\n) where true")

    assert version(changed("results")) != version(project)
    assert version(changed("form_history")) == version(project)


def test_a_variable_of_a_kernel_alters_the_version(project):
    meta = project.models["elo_history"].meta
    assert version(edited(project, "elo_history", meta=meta | {"elo": meta["elo"] | {"k_scale": 1}})) != version(
        project
    )


@pytest.mark.parametrize(("addition", "is_same"), [("# A remark.", True), ("RATINGS = ()", False)])
def test_the_code_of_a_kernel_decides_the_version(project, monkeypatch, tmp_path, addition, is_same):
    original, find_spec = version(project), versions.find_spec
    kernel = tmp_path / "elo.py"
    kernel.write_text(versions.Path(find_spec("courtcast.modeling.ratings.elo").origin).read_text() + addition)
    copy = type("Spec", (), {"origin": kernel})
    monkeypatch.setattr(
        versions, "find_spec", lambda name: copy if name == "courtcast.modeling.ratings.elo" else find_spec(name)
    )
    assert (version(project) == original) is is_same


def test_an_edit_alters_the_version_of_that_feature_alone(before, after):
    old, new = (home.query("from analytics.features").set_index("feature").version for home in (before, after))
    assert sorted(old.index[old != new[old.index]]) == ["player1_wins_lately", "player2_wins_lately"]
