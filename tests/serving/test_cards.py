import io
import json
from datetime import timedelta

import pandas as pd
import pytest
from click.testing import CliRunner

import courtcast
from courtcast.cli.main import courtcast as command_line
from courtcast.warehouse.database import utc_now
from tests.match_week import MONDAY, PLAYERS

PAIR = {"player1": "Anton Quill", "player2": "Bruno Marsh", "date": MONDAY}


@pytest.fixture
def predict(circuit):
    def predict(*rows, **options):
        return courtcast.predict(pd.DataFrame([PAIR | row for row in rows]), warehouse=circuit.warehouse, **options)

    return predict


@pytest.fixture
def card(circuit, tmp_path):
    def card(text, *options):
        (tmp_path / "card.csv").write_text(text)
        arguments = ["predict", "--fixtures", tmp_path / "card.csv", "--no-store", "--warehouse", circuit.warehouse]
        done = CliRunner().invoke(
            command_line, [*map(str, arguments), "--format", "json", *options], catch_exceptions=False
        )
        return json.loads(done.stdout)

    return card


def test_an_event_is_known_by_any_of_its_names_and_has_its_current_surface_and_format(predict):
    slam, queens = ("Wimbledon", "grass", 5), ("Queen's Club", "grass", 3)
    titles = {
        **dict.fromkeys(["Wimbledon", "tennis_atp_wimbledon", "Men's Wimbledon 2026"], slam),
        **dict.fromkeys(["Queens", "cinch Championships"], queens),
        "ATP Japan Open": ("Tokyo", "hard", 3),
        "Italian Open": ("Rome Masters", "clay", 3),
        "Hertogenbosch": ("s Hertogenbosch", "grass", 3),
        "tennis_atp_aus_open_singles": ("Australian Open", "hard", 5),
        "Harbour Bank Port Alder Open": ("Port Alder", "clay", 3),
    }
    table = predict(*({"tournament": title} for title in titles))
    assert list(table[["matched_tournament", "surface", "best_of"]].itertuples(index=False)) == list(titles.values())
    assert table.tournament.tolist() == list(titles) and set(table["flags"]) == {""}


def test_an_unknown_event_is_said_to_be_unknown(predict):
    table = predict(
        {"tournament": "Wimbledon Village Open", "surface": "grass"}, {"tournament": "M15 Atlantis", "surface": "clay"}
    )
    assert table[["flags", "matched_level"]].to_numpy().tolist() == [
        ["unknown_event", "tour"],
        ["unknown_event", "itf"],
    ]
    with pytest.raises(
        courtcast.CourtcastError, match=r'"Wimbeldon" is unknown \(did you mean Wimbledon\?\), so the surface'
    ):
        predict({"tournament": "Wimbeldon"})


def test_a_feed_s_columns_are_read_and_come_back(card):
    [row] = card(
        "event_id,start,player1,player2,odds1,odds2,bookmaker,sport_key,Model\n"
        "007,2026-06-29T12:00:00Z,Anton Quill,Bruno Marsh,1.15,6.0,Pinnacle,tennis_atp_wimbledon,mine\n"
    )
    assert (row["date"], row["tour"], row["surface"], row["best_of"]) == ("2026-06-29", "atp", "grass", 5)
    assert (row["event_id"], row["bookmaker"], row["odds1"], row["your_Model"]) == ("007", "Pinnacle", 1.15, "mine")
    assert row["edge2"] == pytest.approx(6 * row["p_player2"] - 1)


@pytest.mark.parametrize(
    "text",
    [
        "date,surface,player1,player2,player1_odds,player2_odds\n2025-11-03,hard,Anton Quill,Bruno Marsh,1.2,4.5",
        "Commence Time;Surface;Home Team;Away Team;1;2\n2025-11-03 14:00;Hard;Quill A.;Marsh B.;1,2;4,5",
        "Date,Match,Surface,Odds 1,Odds 2\n3 Nov 2025,Quill v Marsh,hard,1/5,7/2",
    ],
)
def test_odds_are_read_under_any_usual_header(card, text):
    [row] = card(text)
    assert (row["player2"], row["date"], row["decimal_odds1"], row["decimal_odds2"]) == (
        "Bruno Marsh",
        "2025-11-03",
        1.2,
        4.5,
    )


def test_decimal_fractional_and_american_odds_agree(predict):
    forms = [("1.8", "2"), ("4/5", "evens"), ("-125", "+100"), ("\u2212125", "100"), (-125.0, 100.0), ("4-5", "1/1")]
    table = predict(*({"surface": "hard", "odds1": one, "odds2": other} for one, other in [*forms, ("1.002", "150")]))
    assert table[["decimal_odds1", "decimal_odds2"]].to_numpy().tolist() == [[1.8, 2]] * len(forms) + [[1.002, 150]]


def test_a_feed_s_words_for_rounds_and_courts(circuit, predict):
    # The invented events all start in the round of 16.
    words = {"1. round": "R16", "1/64-finals": "R128", "1/8-Final": "R16", "Round of 32": "R32", "Q-2R": "Q2"}
    words |= {"Quarter-finals": "QF", "1/2": "SF", "Final": "F"}
    assert predict(*({"tournament": "Tokyo", "round": word} for word in words)).matched_round.tolist() == [
        *words.values()
    ]
    assert predict({"surface": "hard", "round": "1. round", "date": "2025-12-01"}).matched_round.item() == "R32"
    courts = pd.DataFrame(
        [PAIR | {"surface": word, "date": "2025-12-01"} for word in ("indoors", "I.hard", "Clay (i)", "hard")]
    )
    served = courtcast.features(courts, circuit.warehouse)
    assert served[["is_indoor", "is_clay"]].to_numpy().tolist() == [[1, 0], [1, 0], [1, 1], [0, 0]]


def test_a_start_time_is_kept_in_utc_and_the_day_as_written(predict):
    times = {
        "2025-11-03T23:30:00-05:00": "2025-11-04 04:30",
        "2025-11-03 14:00 CET": "2025-11-03 13:00",
        "3 Nov 2025 7:05 pm ET": "2025-11-04 00:05",
        "2025-11-03 11:00 Australia/Melbourne": "2025-11-03 00:00",
        "2025-11-03T09:00:00.000+0530": "2025-11-03 03:30",
        "1762171200": "2025-11-03 12:00",
        "2025-11-03 14:00": None,
        "2025-11-03 14:00 Nowhere": None,
    }
    table = predict(*({"surface": "hard", "date": None, "start": text} for text in times))
    assert set(table.date) == {MONDAY}
    assert table.starts_at.tolist() == pd.to_datetime(list(times.values())).tolist()


def test_a_stake_is_a_quarter_of_kelly_up_to_the_cap(predict):
    chance = predict({"surface": "hard"}).p_player1.item()
    # An edge of e at odds o has the Kelly share e / (o - 1).
    odds = [(1 + edge) / chance for edge in (0.02, 0.3, -0.02)]
    rows = [{"surface": "hard", "odds1": price, "odds2": 1 / (1.05 - 1 / price)} for price in odds]
    table = predict(*rows, bankroll=1000)
    assert table.edge1.tolist() == pytest.approx([0.02, 0.3, -0.02])
    assert table.stake1.tolist() == pytest.approx([250 * 0.02 / (odds[0] - 1), 20, 0], abs=0.01)
    assert table.stake2.tolist() == [0, 0, 0] and predict(*rows).stake1.isna().all()
    whole = predict(*[rows[1]] * 50, bankroll=1000, kelly_fraction=1, bankroll_share=1)
    assert whole.stake1.sum() == pytest.approx(1000, abs=0.5)


def test_of_several_bookmakers_only_the_best_gets_the_stake(predict):
    reversed_pair = {"player1": PAIR["player2"], "player2": PAIR["player1"]}
    rows = [
        {"bookmaker": "a", "odds1": 5, "odds2": 1.2},
        {"bookmaker": "b", "odds1": 1.15, "odds2": 6, **reversed_pair},
    ]
    table = predict(*({"surface": "hard"} | row for row in rows), bankroll=1000)
    assert table[["stake1", "stake2"]].to_numpy().tolist() == [[0, 0], [0, 20]] and table.edge1[0] > 0


def test_lines_agree_with_the_point_model_s_distributions_and_a_push_returns_the_stake(circuit, predict):
    def distribution(view):
        arguments = ["points", "Quill", "Marsh", "--surface", "hard", "--date", str(MONDAY), "--show", view]
        done = CliRunner().invoke(command_line, [*arguments, "--format", "csv", "--warehouse", str(circuit.warehouse)])
        return pd.read_csv(io.StringIO(done.stdout), index_col=0).probability

    games, margins = distribution("games"), distribution("handicap")
    prices = {"surface": "hard", "over_odds": 2.2, "under_odds": 1.7, "handicap_odds1": 1.9, "handicap_odds2": 1.9}
    table = predict(*(prices | {"total": 22 + part, "handicap": -3 - part} for part in (0, 0.5, 0.25)))
    over, under, covered = games.loc[23:].sum(), games.loc[:21].sum(), margins.loc[4:].sum()
    assert table.p_over.tolist() == pytest.approx([over] * 3) and table.p_handicap1.tolist() == pytest.approx(
        [covered] * 3
    )
    assert table.p_total_push.tolist() == pytest.approx([games[22], 0, games[22] / 2], abs=1e-6)
    assert table.p_handicap_push[0] == pytest.approx(margins[3])
    assert table.edge_over[0] == pytest.approx(1.2 * over - under, abs=1e-6)
    assert table.edge_handicap2[1] == pytest.approx(1.9 * (1 - covered) - 1, abs=1e-6)
    assert (table.p_sets_2_0 + table.p_sets_2_1).tolist() == pytest.approx(table.p_player1.tolist(), abs=1e-5)


def test_a_stale_tour_a_barely_known_player_and_a_match_under_way_get_no_stake(predict):
    value = {"surface": "hard", "odds1": 20, "odds2": 1.01}
    begun = f"{utc_now() - timedelta(hours=1):%Y-%m-%dT%H:%MZ}"
    rows = [{}, {"date": "2026-03-01"}, {"player2": "new: Ivo Newman"}, {"start": begun}]
    table = predict(*(value | row for row in rows), bankroll=1000)
    assert table["flags"].tolist() == ["", "stale", "barely_known", "started"]
    assert table.stake1.tolist() == [20, 0, 0, 0] and (table.edge1 > 0).all()


def test_doubles_and_bad_rows_are_listed_and_the_rest_forecast(circuit, home):
    rows = [
        "Quill,Marsh,hard",
        "Quill/Vale,Marsh/Thorne,hard",
        "Sandoval,Vale,hard",
        "Thorne,Vale,ice",
        "Ivo Newman,Vale,clay",
    ]
    (home.folder / "card.csv").write_text(
        "\n".join(["date,player1,player2,surface", *(f"{MONDAY},{row}" for row in rows)])
    )
    options = ["predict", "--fixtures", "card.csv", "--no-store", "--warehouse", circuit.warehouse]
    done = home.run(*options, "--format", "csv", status=3)
    assert pd.read_csv(io.StringIO(done.stdout)).player1.tolist() == ["Anton Quill", "Ivo Newman"]
    doubles, doubt, court = done.stderr.splitlines()[-3:]
    assert "line 3" in doubles and "doubles" in doubles and "line 5" in court and "(ice)" in court
    assert "line 4" in doubt and all(name in doubt for name in PLAYERS[-2:])


def test_a_card_with_no_usable_row_is_an_error(card):
    with pytest.raises(courtcast.CourtcastError, match="line 2: a player is missing"):
        card("date,surface,player1,player2\n2025-11-03,hard,,Marsh")


def test_one_forecast_is_a_short_card(circuit):
    card = circuit.run(
        "predict", "Quill", "Marsh", "--tournament", "Wimbledon", "--odds", "4/5", "+100", "--bankroll", 100
    ).stdout
    assert card.startswith("Anton Quill v Bruno Marsh\nWimbledon, grass, best of 5")
    assert max(map(len, card.splitlines())) <= 80 and "stake" in card and "3-0" in card
