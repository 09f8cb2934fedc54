"""The manual's examples, run against the demo."""

import re
import shlex
from pathlib import Path

import click
import pytest

from flows.cli import courtcast as command_line

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("query", examples("docs/tables.md", "sql"), ids=lambda query: query[7:30])
def test_a_documented_query_finds_rows(demo, query):
    assert len(demo.query(query)) > 0


def test_the_python_example_runs(demo, monkeypatch):
    monkeypatch.chdir(demo.folder)
    names = {}
    exec(examples("docs/features.md", "python")[0], names)
    assert len(names["features"]) == 3 and names["forecasts"].p_player1.between(0, 1).all()


def test_the_documented_feature_and_models_can_be_tried(demo_copy):
    (demo_copy.folder / "features").mkdir()
    for language, suffix in (("sql", "sql"), ("yaml", "yml")):
        (demo_copy.folder / f"features/long_matches.{suffix}").write_text(examples("docs/features.md", language)[0])
    (demo_copy.folder / "courtcast.toml").write_text(examples("docs/models.md", "toml")[0])
    output = demo_copy.run(
        *("backtest", "--try-feature", "long_matches", "--models", "fundamental,small_logit,forest"),
        *("--seasons", "2019", "--tour", "atp", "--format", "csv"),
    ).stdout
    assert [line.split(",")[1:3] for line in output.splitlines()[1:]] == [
        [f"{model}+long_matches", model] for model in ("forest", "fundamental", "small_logit")
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_documented_commands_parse_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples(page, "sh")).splitlines():
        words = shlex.split(line, comments=True)
        if words and words[0].endswith("courtcast"):
            command = command_line.commands[words[1]]
            command.make_parser(click.Context(command)).parse_args(words[2:])
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
