import pandas as pd
import pytest

from courtcast.demo.write import DemoSettings, write_demo
from courtcast.warehouse.sources.layouts import LAYOUTS

TINY = DemoSettings(first_season=2023, size=0.25)
ALL_LAYOUTS = ("sackmann", "tennis-data", "tml", "valuebetennis")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder, write_demo(folder, TINY, ALL_LAYOUTS)


def read(path):
    if path.suffix == ".xlsx":
        return pd.read_excel(path, engine="calamine")
    return pd.read_csv(path, sep=";" if path.parent.name == "valuebetennis" else ",")


def read_all(folder, pattern):
    return pd.concat(map(read, sorted(folder.glob(pattern))), ignore_index=True)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_the_seed_decides_every_byte(demo, tmp_path):
    folder, truth = demo
    write_demo(tmp_path, TINY, ALL_LAYOUTS)
    assert contents(tmp_path) == contents(folder)
    other = write_demo(tmp_path, DemoSettings(seed=2, first_season=2023, size=0.25), ())
    assert set(other["winner_name"]).isdisjoint(truth["winner_name"])


def test_every_file_has_its_sources_header_and_is_marked(demo):
    found = set()
    for path in demo[0].rglob("*.*"):
        table = read(path)
        header = {name.lower().replace(" ", "_") for name in table.columns}
        layout = next(layout for layout in LAYOUTS if layout.required <= header)
        assert layout.source == path.relative_to(demo[0]).parts[0]
        assert table.columns[-1] == "simulated"
        assert set(table["simulated"]) == {"yes"}
        found.add(layout.name)
    assert len(found) == 7


def test_sackmann_files_hold_every_match(demo):
    folder, truth = demo
    rows = read_all(folder, "sackmann/*_matches_*")
    keys = ["winner_id", "loser_id", "round"]
    assert len(truth) == pytest.approx(4 * 390, rel=0.05)
    assert sorted(rows[keys].to_numpy().tolist()) == sorted(truth[keys].to_numpy().tolist())
    assert rows["score"].str.fullmatch(r"W/O|(\d-\d(\(\d+\))? ?)+(RET)?").all()
    assert rows["score"].str.endswith("RET").sum() == (truth["status"] == "retired").sum()


def test_tennis_data_has_the_main_draws_on_their_real_days(demo):
    folder, truth = demo
    rows = read(folder / "tennis-data" / "atp_2024.xlsx")
    main = truth.query("tour == 'atp' and season == 2024 and round not in ('Q1', 'Q2')")
    main = main[~main["tournament"].str.endswith(" CH")]
    assert rows["Date"].tolist() == main["match_date"].tolist()
    assert rows["Winner"].tolist() == [f"{name.split(' ', 1)[1]} {name[0]}." for name in main["winner_name"]]
    slams = rows.query("Series == 'Grand Slam'")["Round"].value_counts()
    assert slams.tolist() == [64, 32, 16, 8, 4]
    assert list(slams.index) == ["1st Round", "2nd Round", "Quarterfinals", "Semifinals", "The Final"]


def test_valuebetennis_scores_and_odds_are_from_the_first_players_side(demo):
    rows = read_all(demo[0], "valuebetennis/*").dropna(subset="score")
    first_won = rows["vainqueur_id"] == rows["joueur1_id"]
    first_set = rows["score"].str.extract(r"^(\d)-(\d)").astype(int)
    assert 0.4 < first_won.mean() < 0.6
    assert ((first_set[0] > first_set[1]) == first_won).mean() > 0.75
    assert ((rows["cote1_cloture"] < rows["cote2_cloture"]) == first_won).mean() > 0.6


def test_valuebetennis_has_its_source_s_habits(demo):
    rows = read_all(demo[0], "valuebetennis/*")
    stops_short = ~rows["score"].dropna().str.contains(r"(?:6-[0-4]|[0-4]-6|7-5|5-7|\))$")
    assert 0.2 < stops_short.mean() < 0.34 and rows["score"].str.len().max() == 20
    assert set(rows["tour"]) == {1, 3, 4, 5, 8, 9, 10, 12}
    assert rows["tournoi"][rows["categorie"].isna()].str.endswith("(juniors)").mean() == 1
    names = set(rows["joueur2"][rows["categorie"].notna()])
    assert 0.06 < len(names - {*demo[1]["winner_name"], *demo[1]["loser_name"]}) / len(names) < 0.2
    assert "Unknown Player" in set(rows["joueur1"])


def test_tml_gives_days_only_in_its_last_men_s_main_draws(demo):
    def most_dates(name):
        return read(demo[0] / "tml" / name).groupby("tourney_id")["tourney_date"].nunique().max()

    others = ["2023.csv", "2024_wta.csv", "2024_challenger.csv", "atp_quali/2024_atp_quali.csv", "ongoing_tourneys.csv"]
    assert most_dates("2024.csv") > 5 and set(map(most_dates, others)) == {1}
    assert read(demo[0] / "tml/2024_challenger.csv")["round"].isna().any()
