"""Sources and files in any mix, and as they change from week to week."""

import pytest

from courtcast.demo.write import DemoSettings, write_demo
from tests.dbt_project.cleaning.compiled_project import Warehouse
from tests.dbt_project.cleaning.invented_rows import plain, sackmann, serve_counts, tml, valuebetennis, workbook
from tests.dbt_project.cleaning.questions import everything, matches, odds, roles

LAYOUTS = ("sackmann", "tml", "valuebetennis", "tennis-data")
IDS = "match_id, least(player1_id, player2_id), greatest(player1_id, player2_id)"


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    folder = tmp_path_factory.mktemp("season")
    return folder, write_demo(folder, DemoSettings(first_season=2024, size=0.25), LAYOUTS)


@pytest.fixture(scope="module")
def all_layouts(models, season):
    return Warehouse(models).load(*(season[0] / layout for layout in LAYOUTS))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_alone_gives_a_match_and_features_for_nearly_every_row(models, season, layout):
    warehouse = Warehouse(models).load(season[0] / layout)
    count = warehouse.value(
        "select sum(row_count) from raw.files where layout like '%matches' and label !~ '.*ongoing.*'"
    )
    assert count >= warehouse.value("select count(elo_diff) from features.match_features") >= 0.99 * count > 200
    assert warehouse.rows("select * from analytics.set_aside_matches") == []


def test_four_layouts_of_one_season_give_each_match_and_player_once(all_layouts, season):
    truth = season[1]
    assert sorted(matches(all_layouts, "winner, loser, round", "level <> 'itf'")) == sorted(
        zip(truth["winner_name"], truth["loser_name"], truth["round"], strict=True)
    )
    assert (
        matches(all_layouts, "match_id", "level <> 'itf' and player1_id || player2_id similar to '.*-(tml|vb|td)-.*'")
        == []
    )
    assert all(name.endswith("(juniors)") for name in matches(all_layouts, "tournament", "level = 'itf'"))


def test_another_order_of_loading_gives_the_same_matches_and_features(models, season, all_layouts):
    warehouse = Warehouse(models)
    for path in sorted(season[0].rglob("*.*"), reverse=True):
        warehouse.load(path)
    assert everything(warehouse) == everything(all_layouts)


def test_a_match_in_several_sources_has_the_best_of_each(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", surface="", winner_rank=7),
        tml("Al Ash", "Bo Birch", surface="Clay", minutes=80, **serve_counts()),
        valuebetennis("Al Ash", "Bo Birch", "2019-03-07 01:00:00", cote1_cloture=1.5, cote2_cloture=2.7),
        workbook("Ash A.", "Birch B.", "2019-03-06", LRank=44, PSW=1.52, PSL=2.65, B365W=1.44, B365L=2.62),
    )
    merged = matches(warehouse, "winner, day, surface, minutes, winner_rank, loser_rank")
    assert merged == [("Al Ash", "2019-03-06", "clay", 80, 7, 44)]
    assert odds(warehouse) == {"pinnacle": (1.5, 2.7), "bet365": (1.44, 2.62)}
    assert warehouse.value("select winner_aces from core.serve_statistics") == 5


def test_conflicts_list_each_source_s_value_beside_the_one_kept(load):
    warehouse = load(
        sackmann("Al Ash", "Bo Birch", winner_rank=7, loser_rank=30, score="7-6(3) 6-3"),
        valuebetennis("Al Ash", "Bo Birch", "2019-03-06 01:00:00", score="7-6 6-3"),
        workbook("Ash A.", "Birch B.", score="7-6 5-3", WRank=8, LRank=30, Surface="Clay", Comment="Retired"),
        sackmann("Cy Cedar", "Di Dale", round="QF", winner_rank=1, loser_rank=2),
        workbook("Dale D.", "Cedar C.", "2019-03-09", Round="Semifinals", WRank=2, LRank=1),
    )
    conflicts = "select source, line, field, source_value, kept_value from analytics.conflicts order by all"
    assert warehouse.rows(conflicts) == [
        ("tennis-data", 2, "rank", "8 v 30", "7 v 30"),
        ("tennis-data", 2, "score", "7-6 5-3", "7-6(3) 6-3"),
        ("tennis-data", 2, "status", "retired", "completed"),
        ("tennis-data", 2, "surface", "clay", "hard"),
        ("tennis-data", 3, "round", "SF", "QF"),
        ("tennis-data", 3, "winner", "Dale D.", "Cy Cedar"),
        ("valuebetennis", 2, "day", "2019-03-06", "2019-03-05"),
    ]


def test_ids_survive_the_arrival_of_better_sources(load):
    warehouse = load(workbook("Ash A.", "Birch B."))
    ids = matches(warehouse, IDS)
    for better in (valuebetennis, tml, sackmann):
        assert matches(load(better("Al Ash", "Bo Birch"), into=warehouse), IDS) == ids
    assert matches(warehouse, "winner_id, winner") == [("atp-td-ash-a", "Al Ash")]


@pytest.mark.parametrize(("layout", "next_round"), [(workbook, {"Round": "2nd Round"}), (plain, {})])
def test_a_growing_file_keeps_its_matches_ids(load, tmp_path, layout, next_round):
    first = layout("Ash A.", "Birch B.")
    warehouse = load(first, folder=tmp_path)
    (before,) = matches(warehouse, IDS)
    load(layout("Ash A.", "Cedar C.", "2019-03-07", **next_round), first, into=warehouse, folder=tmp_path)
    assert matches(warehouse, IDS)[0] == before
    assert roles(warehouse) == ["new", "new"]


@pytest.mark.parametrize("layout", [sackmann, workbook, plain])
def test_the_newer_of_two_copies_corrects_the_older(load, layout):
    old = layout("Al Ash", "Bo Birch", score="6-4 6-3")
    warehouse = load(old)
    (match_id,) = matches(warehouse, "match_id")
    load(layout("Bo Birch", "Al Ash", score="6-4 6-2").saved_in(f"copy of {old.file}"), into=warehouse)
    assert matches(warehouse, "match_id, winner, score") == [(match_id, "Bo Birch", "6-4 6-2")]


def test_every_row_is_a_match_a_duplicate_or_rejected(load, tmp_path):
    layouts = (sackmann, tml, valuebetennis, workbook, plain)
    pairs = [("Al Ash", "Bo Birch"), ("Al Ash", "Bo Birch"), ("Cy Cedar", "Cy Cedar"), ("Ash/Elm", "Fir/Oak")]
    warehouse = load(*(layout(*pair) for layout in layouts for pair in pairs), folder=tmp_path)
    for path in tmp_path.iterdir():
        path.write_text(path.read_text() + "2019")
    lines = warehouse.load(tmp_path).rows("""
        select file, line, role from analytics.match_sources
        union all
        select file, line, 'rejected' from analytics.rejected_rows where extent = 'row'
        order by all
    """)
    assert [line for _, line, _ in lines] == [2, 3, 4, 5, 6] * len(layouts)
    assert [role for _, line, role in lines if line > 2] == ["duplicate", *["rejected"] * 3] * len(layouts)
