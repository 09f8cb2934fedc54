import json
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from courtcast.cli.main import courtcast as command_line

GIVEN = ("--serve", "0.65", "--return", "0.40")


def answer(*arguments):
    result = CliRunner().invoke(command_line, [*map(str, arguments), "--format", "json"], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("typed", [("0.65", ".4"), ("65", "40"), ("65%", "40 %"), ("0,65", "0,4")])
def test_two_probabilities_however_they_are_typed(typed):
    [row] = answer("points", "--serve", typed[0], "--return", typed[1], "--best-of", 5)
    found = [row[key] for key in ("game", "tiebreak", "set", "match")]
    assert found == pytest.approx([0.829645, 0.581617, 0.663495, 0.785402], abs=1e-6)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        *((("--serve", slip, "--return", "0.4"), "not a probability") for slip in ("1.5", "-0.2", "nan", "1", "x")),
        (GIVEN[:2], "both --serve and --return"),
        (("A", "B", *GIVEN), "or two players"),
        ((*GIVEN, "--surface", "clay"), "need two players"),
    ],
)
def test_a_mistaken_command_line_is_explained(arguments, reason):
    result = CliRunner().invoke(command_line, ["points", *arguments])
    assert result.exit_code == 2 and reason in result.stderr


def test_the_distributions_at_match_point_by_hand():
    live = ("points", *GIVEN, "--score", "6-0 5-0 40-40", "--no-ad", "--server", 2, "--show")
    assert answer(*live, "games")[0] == pytest.approx({"games": 12, "probability": 0.4, "p_more": 0.6})
    assert answer(*live, "handicap")[-1] == pytest.approx({"margin": 12, "probability": 0.4, "p_more": 0})
    assert [(row["sets1"], row["sets2"]) for row in answer(*live, "sets")] == [(2, 0), (2, 1), (1, 2)]


def test_two_probabilities_need_no_warehouse_and_no_heavy_library(tmp_path):
    script = f"""
import sys, courtcast.cli.main
courtcast.cli.main.courtcast(["points", *{GIVEN}], standalone_mode=False)
print(sorted({{"pandas", "numba", "scipy", "sklearn"}} & set(sys.modules)))
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert "0.7365" in output and output.endswith("[]\n")


def test_two_players_agree_with_predict_and_the_score_tells_of_their_form(demo):
    players = demo.query("select player1_id, player2_id from core.matches order by played_order desc, match_id limit 1")
    match = (*players.iloc[0], "--surface", "clay", "--best-of", 5, "--model", "elo", "--warehouse", demo.warehouse)
    [forecast], [start] = answer("predict", *match), answer("points", *match)
    assert list(forecast)[12:15] == ["newcomer", "expected_games", "set_scores"]
    np.testing.assert_allclose(
        [start["match"], start["expected_games"]], [forecast["p_player1"], forecast["expected_games"]], atol=1e-6
    )
    [ahead] = answer("points", *match, "--score", "6-0")
    assert ahead["serve"] > start["serve"] + 0.01 and ahead["set"] > start["set"]
