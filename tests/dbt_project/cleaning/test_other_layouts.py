"""Other people's tables, which are read as the plain layout or as tennis-data's."""

from tests.dbt_project.cleaning.compiled_project import Warehouse
from tests.dbt_project.cleaning.invented_rows import Row, plain, sackmann, serve_counts, workbook, write_files
from tests.dbt_project.cleaning.questions import matches, odds, rejections, roles


def two_players(winner, score="", file="season.csv", **cells):
    return Row(
        file,
        {"Date": "2019-03-05", "Player_1": "Al Ash", "Player_2": "Bo Birch", "Winner": winner, "Score": score} | cells,
    )


def staged(warehouse, columns, model="plain"):
    rows = warehouse.rows(f"""
        select {columns} from staging.stg_{model}_matches
        inner join (select file_id, label from raw.files) using (file_id) order by label, line
    """)
    return [row[0] if len(row) == 1 else row for row in rows]


def test_all_that_belongs_to_player_2_follows_him_to_the_winner_s_side(load):
    cells = {
        "Series": "ATP500",
        "Court": "Indoor",
        "Best of": 3,
        "Rank_1": 55,
        "Rank_2": 20,
        "Pts_1": 900,
        "Pts_2": 1800,
    }
    missing = dict.fromkeys(("Rank_1", "Rank_2", "Pts_1", "Pts_2", "Odd_1"), -1) | {"Odd_2": "-1.0"}
    warehouse = load(
        two_players("Bo Birch", "6-7(5) 2-6", Odd_1=2.75, Odd_2=1.5, **cells),
        two_players("Al Ash", "6-1 6-1", Date="2019-06-04", Series="Grand Slam", **missing),
        two_players("Cy Cedar", "6-1 6-1"),
    )
    assert matches(warehouse, "tour, winner, score, winner_rank, loser_rank") == [
        ("atp", "Bo Birch", "7-6(5) 6-2", 20, 55),
        ("atp", "Al Ash", "6-1 6-1", None, None),
    ]
    assert staged(warehouse, "winner_points, loser_points, is_indoor")[:2] == [(1800, 900, True), (None, None, None)]
    assert odds(warehouse) == {"average": (1.5, 2.75)}
    assert (rejections(warehouse), rejections(warehouse, "cell")) == (["the winner is neither player (Cy Cedar)"], [])


def test_the_winner_may_be_a_name_or_a_code_but_is_never_guessed(load):
    ash, birch = "Al Ash", "Bo Birch"
    files = {
        "a.csv": {"1": ash, "2.0": birch, "Player 2": birch, "home": ash, "BIRCH, Bo": birch, "Ash": ash, "3": None},
        "b.csv": {"A": ash, "B": birch},
        "c.csv": {"H": ash, "A": birch},
        "d.csv": {"A": None, "0": None, "1": None},
    }
    warehouse = load(
        *(two_players(code, file=file) for file, codes in files.items() for code in codes),
        *(Row("e.csv", {"date": "2019-03-05", "home": ash, "away": birch, "home_win": won}) for won in (1, 0)),
    )
    expected = [name for codes in files.values() for name in codes.values()]
    assert staged(warehouse, "if(layout_fault is null, winner_name, null)") == [*expected, ash, birch]


def test_the_score_s_side_is_taken_from_matches_that_were_played_out(load):
    files = {
        "a_player_1s.csv": {"4-6 2-6": "6-4 6-2", "6-3 2-1 RET": "3-6 1-2 RET", "6-3 4-1": "3-6 1-4"},
        "b_winners.csv": {"6-4 6-2": "6-4 6-2", "3-6 1-2 RET": "3-6 1-2 RET", "3-6 1-4": "3-6 1-4"},
        "c_mixed.csv": {"6-4 6-2": "6-4 6-2", "4-6 6-3 [8-10]": "6-4 3-6 [10-8]", "6-3 2-1 RET": "RET"},
        "d_unknown.csv": {"6-3 2-1": None, "W/O": "W/O"},
    }
    warehouse = load(*(two_players(2, score, file) for file, scores in files.items() for score in scores))
    assert staged(warehouse, "score") == [score for scores in files.values() for score in scores.values()]
    assert [fault for fault in staged(warehouse, "score_fault") if fault] == [
        "the file does not show whose side the score is from (6-3 2-1 RET)",
        "the file does not show whose side the score is from (6-3 2-1)",
    ]


def test_a_row_s_own_tour_outranks_the_option(models, tmp_path):
    men = workbook("Ash A.", "Birch B.", WTA="")
    women = workbook("Cedar C.", "Dale D.", ATP="", WTA="1.0", Series="", Tier="WTA500")
    levels = [plain("Al", "Bo", level="ATP250"), plain("Cy", "Di", level="WTA 500"), plain("Ev", "Cy", level="Slam")]
    paths = write_files(tmp_path, [men.saved_in("both.csv"), women.saved_in("both.csv"), *levels])
    for tour in (None, "atp"):
        warehouse = Warehouse(models).load(*paths, tour=tour)
        assert staged(warehouse, "tour, level_text", "tennis_data") == [("atp", "ATP250"), ("wta", "WTA500")]
        assert staged(warehouse, "tour") == ["atp", "wta", "wta"]


def test_sets_without_games_make_a_completed_match(load):
    row = workbook("Ash A.", "Birch B.", Wsets="2.0", Lsets=0, PSW=1.5, PSL=2.75, elo_winner=1600, elo_loser=1500)
    warehouse = load(
        Row(row.file, {key: cell for key, cell in row.cells.items() if key not in ("W1", "L1", "W2", "L2", "Comment")})
    )
    assert matches(warehouse, "status, score") == [("completed", None)]
    assert odds(warehouse) == {"pinnacle": (1.5, 2.75)}


def test_names_without_ids_are_dated_by_their_event_and_linked_by_name(load):
    def without_ids(*names, **cells):
        row = sackmann(*names, tour="wta", **cells)
        return Row("wta_names.csv", {key: cell for key, cell in row.cells.items() if not key.endswith("_id")})

    warehouse = load(
        sackmann("Al Ash", "Bo Birch", tour="wta"),
        without_ids("Al Ash", "Bo Birch"),
        without_ids("Al Ash", "Cy Cedar", round="F", winner_rank_points=800, loser_age=21.5, **serve_counts(w_ace=9)),
        without_ids("Di Dale", "Cy Cedar", date="2019-03-11"),
    )
    assert roles(warehouse) == ["new", "linked", "new", "new"]
    assert matches(warehouse, "round, day, is_date_estimated") == [
        ("R32", "2019-03-05", True),
        ("F", "2019-03-09", True),
        ("R32", "2019-03-12", True),
    ]
    assert staged(warehouse, "winner_points, loser_age, winner_aces, loser_aces")[1] == (800, 21.5, 9, 5)
    assert len(set(staged(warehouse, "source_event_id"))) == 2
