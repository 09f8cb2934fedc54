import os
import shutil
import subprocess

import pytest
from click.shell_completion import ShellComplete
from click.testing import CliRunner

from courtcast.cli.command_list import COMMANDS
from courtcast.cli.completing import MODEL_NAMES
from courtcast.cli.main import courtcast
from courtcast.modeling.estimators.catalogue import MODELS
from tests.conftest import COURTCAST

# Each loads the script as the manual says, and asks for the completions of one line.
SESSIONS = {
    "bash": """eval "$(courtcast completion bash)"; COMP_WORDS=(courtcast train --models elo,fun); COMP_CWORD=3
        _courtcast_completion courtcast; echo "${COMPREPLY[@]}" """,
    "zsh": """compdef() { :; }; compadd() { print -l ${(P)@[-1]}; }; eval "$(courtcast completion zsh)"
        words=(courtcast train --models elo,fun); CURRENT=4; _courtcast_completion""",
    "fish": "courtcast completion fish | source; complete --do-complete 'courtcast train --models elo,fun'",
}


def test_the_help_has_each_command_s_whole_summary_on_one_line():
    lines = CliRunner().invoke(courtcast, ["--help"], terminal_width=78).stdout.splitlines()
    listed = [line.split(maxsplit=1) for line in lines]
    assert [name for name in COMMANDS if [name, courtcast.get_command(None, name).short_help] not in listed] == []
    assert "Did you mean 'status'" in CliRunner().invoke(courtcast, ["statsu"]).output


def test_the_models_offered_are_the_catalogue_s():
    assert set(MODEL_NAMES) == set(MODELS)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("sta", ["status"]),
        ("predict --surface c", ["clay", "carpet"]),
        ("predict --model fo", ["forest"]),
        ("backtest --models elo,e", ["elo,elastic_net", "elo,ensemble"]),
        ("backtest --split rolling-s", ["rolling-seasons"]),
        ("outlook --model n", ["naive", "nnar"]),
    ],
)
def test_tab_offers_what_can_follow(line, offered, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "courtcast.toml").write_text('[models.forest]\nbase = "tree"')
    *words, typed = line.split()
    assert [
        item.value for item in ShellComplete(courtcast, {}, "courtcast", "").get_completions(words, typed)
    ] == offered


@pytest.mark.parametrize("shell", SESSIONS)
def test_a_shell_completes_with_the_printed_script(shell, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    environment = {**os.environ, "PATH": f"{COURTCAST.parent}{os.pathsep}{os.environ['PATH']}", "HOME": tmp_path}
    output = subprocess.check_output([shell, "-c", SESSIONS[shell]], cwd=tmp_path, env=environment, text=True)
    assert output.split() == ["elo,fundamental"]
