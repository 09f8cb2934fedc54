"""The manual's examples, run against the demo with its invented names in place of the real ones."""

import re
import shlex
import shutil
import tomllib
from contextlib import chdir
from pathlib import Path

import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure

from courtcast.cli.main import courtcast as command_line
from courtcast.warehouse.settings import Settings, load_settings
from tests.conftest import Home
from tests.manual import ROOT, examples

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# Lines that start like these are only parsed here, because the tests named cover the same work.
ONLY_PARSED = {
    "run": "flows/test_main_job.py",
    "backtest --split yearly --seasons 2015-2024": "flows/test_main_job.py",
    "backtest --try-feature": "test_docs.py",
    "explain --model xgboost": "serving/test_explaining.py",
    "explain --model random_forest": "serving/test_explaining.py",
    "backtest --models xgboost,random_forest --cluster": "flows/test_cluster.py",
    "retrain results.csv": "courtcast/test_match_week.py",
    "bets --split live": "courtcast/test_match_week.py",
    "fetch": "warehouse/test_fetch.py",
    "schedule": "flows/test_retrains.py",
    "fit-filter": "flows/test_skill_models.py",
    "ui": "flows/test_record.py",
    "leak-test": "lineage/test_experiments.py",
    "reproduce": "flows/studies",
    **dict.fromkeys(["init", "dbt", "compare", "write-predictions", "bets --models mine"], "test_own_project.py"),
    # The demo has no opening odds.
    "bets --models informed --bookmaker pinnacle --quote opening": "modeling/betting",
}
REAL_SLAMS = {"atp": "Wimbledon|Australian Open", "wta": "French Open"}
REAL_PLAYERS = {
    "atp": [
        "Jannik Sinner|Sinner|Federer",
        r"Carlos Alcaraz|Alcaraz C\.|Alcaraz",
        "Lorenzo Musetti|Musetti, Lorenzo|Musetti",
        "Stan Wawrinka",
    ],
    "wta": [r"Swiatek I\.|Swiatek", "Sabalenka"],
}


def commands_in(text):
    """What follows `courtcast` on each line, up to a comment, a pipe or a redirection."""
    return [re.split(r" +[#>|] ", line)[0] for line in re.findall(r"^ *courtcast (.*)", text, re.MULTILINE)]


COMMANDS = list(dict.fromkeys(line for page in PAGES for line in commands_in("".join(examples(page, "sh")))))
EXECUTED = [line for line in COMMANDS if not line.startswith(tuple(ONLY_PARSED))]
QUERIES = [*examples("docs/tables.md", "sql"), *examples("docs/betting.md", "sql")]


@pytest.fixture(scope="module")
def in_the_demo(demo):
    """Rewrites an example for the demo."""
    stand_ins = {"^2012$": "2022"}
    for tour, spellings in REAL_PLAYERS.items():
        names = demo.query(f"""
            select player_name from analytics.player_seasons inner join analytics.players using (player_id, player_name)
            where players.tour = '{tour}' group by all having max(season) = 2024 order by sum(matches) desc, 1
        """).player_name
        stand_ins |= zip(spellings, names, strict=False)
        stand_ins[REAL_SLAMS[tour]] = demo.value(f"""
            select min(tournament) from analytics.matches where level = 'slam' and tour = '{tour}' and season = 2019
        """)

    def rewrite(text):
        for real, invented in stand_ins.items():
            text = re.sub(real, invented, text)
        return text

    return rewrite


@pytest.fixture(scope="module")
def reader(demo, in_the_demo, tmp_path_factory):
    """A folder with the documented input files, and a copy of the demo."""
    home = Home(tmp_path_factory.mktemp("manual"))
    shutil.copy(demo.warehouse, home.warehouse)
    card, bets, results = examples("docs/match-day.md", "csv")
    (home.folder / "tomorrow.csv").write_text(in_the_demo(card))
    (home.folder / "bets.csv").write_text(in_the_demo(bets))
    (home.folder / "results.csv").write_text(in_the_demo(results))
    (home.folder / "mine.csv").touch()
    (home.folder / "draw.txt").write_text(in_the_demo(examples("docs/draws.md", "text")[0]))
    return home


@pytest.fixture(scope="module")
def results(reader, in_the_demo):
    """Each command's result, in the manual's order."""
    with chdir(reader.folder):
        return {line: CliRunner().invoke(command_line, list(map(in_the_demo, shlex.split(line)))) for line in EXECUTED}


@pytest.mark.parametrize("line", EXECUTED)
def test_a_documented_command_succeeds(results, line):
    assert results[line].exit_code == 0, results[line].exception or results[line].output


@pytest.mark.usefixtures("results")
@pytest.mark.parametrize("query", QUERIES, ids=lambda query: query[7:30])
def test_a_documented_query_finds_rows(reader, in_the_demo, query):
    assert len(reader.query(in_the_demo(query))) > 0


def test_every_example_in_the_manual_and_the_help_parses(reader, monkeypatch):
    monkeypatch.chdir(reader.folder)
    in_help = {
        name: commands_in(command_line.get_command(None, name).help) for name in command_line.list_commands(None)
    }
    assert [name for name, lines in in_help.items() if not any(line.startswith(name) for line in lines)] == []
    for line in [*COMMANDS, *commands_in(command_line.help), *(line for lines in in_help.values() for line in lines)]:
        name, *arguments = shlex.split(line)
        command_line.get_command(None, name).make_context(name, arguments)
    assert [tests for tests in ONLY_PARSED.values() if not (ROOT / "tests" / tests).exists()] == []


def test_the_python_example_runs(demo, reader, in_the_demo, monkeypatch):
    monkeypatch.chdir(reader.folder)
    monkeypatch.setenv("COURTCAST_WAREHOUSE", str(demo.warehouse))
    names = {}
    exec(in_the_demo(examples("docs/python.md", "python")[0]), names)
    assert len(names["features"]) == 3 and names["forecasts"].p_player1.between(0, 1).all()
    assert set(names["scores"].surface) >= {"hard", "clay", "grass"} and names["scores"].attrs["is_simulated"]
    assert sorted(names["draw"].player) == sorted(names["best"]) and names["draw"].title.sum() == pytest.approx(1)
    assert names["seasons"].season.tolist() == [2025, 2026, 2027, 2028, 2029]
    for figure in (names["calibration"], names["careers"], names["fan_chart"]):
        assert isinstance(figure, Figure) and "SIMULATED" in figure.get_supxlabel()
    assert names["careers"].axes[0].get_legend_handles_labels()[1] == names["best"][:2]
    assert names["careers"]._repr_png_()[:4] == Path("sinner.png").read_bytes()[:4] == b"\x89PNG"


def test_the_documented_feature_and_models_can_be_tried(after, home):
    (home.copy_of(after).folder / "courtcast.toml").write_text(examples("docs/models.md", "toml")[0])
    output = home.run(
        *("backtest", "--try-feature", "long_matches", "--models", "fundamental,small_logit,forest"),
        *("--seasons", "2023", "--tour", "atp", "--format", "csv"),
    ).stdout
    assert [line.split(",")[1:3] for line in output.splitlines()[1:]] == [
        [f"{model}+long_matches", model] for model in ("forest", "fundamental", "small_logit")
    ]


def test_the_documented_settings_are_the_defaults(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [text] = examples("docs/running.md", "toml")
    Path("courtcast.toml").write_text(text)
    assert load_settings() == Settings() and tomllib.loads(text).keys() == vars(Settings()).keys() - {
        "models",
        "folders",
        "tables",
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    def leads_somewhere(file, anchor):
        target = page.parent / file if file else page
        if not (anchor and target.exists()):
            return target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
        return anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

    links = re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []
