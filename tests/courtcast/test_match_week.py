"""A bettor's week at one tournament, through the installed command."""

import json
from datetime import timedelta

import duckdb
import pytest

from tests.dbt_project.cleaning.invented_rows import workbook, write_files
from tests.match_week import MONDAY

TUESDAY, WEDNESDAY, FRIDAY = (MONDAY + timedelta(days) for days in (1, 2, 4))
DRAW = """Port Alder Open
Quarter-finals
#1 Anton QUILL\tItaly
Qualifier
Cyril Thorne (GBR)
Vale, Dario [WC]
Emil van der Harte
-
Alt Gregor Lindqvist
#2 Bruno Marsh
"""
CARD = f"""id,start,tournament,round,home_team,away_team,odds1,odds2,total,over_odds,under_odds
a,{TUESDAY}T12:00:00+01:00,Harbour Bank Port Alder,1/4-finals,Quill A.,Pavel Sandoval,10,1.05,,,
b,{TUESDAY}T14:00:00+01:00,Harbour Bank Port Alder,1/4-finals,Thorne C.,Vale D.,1/20,9/1,22,1.9,1.9
c,{TUESDAY}T16:00:00+01:00,Harbour Bank Port Alder,1/4-finals,Lindqvist G.,Marsh B.,-2000,+900,,,
d,{TUESDAY}T18:00:00+01:00,Harbour Bank Port Alder,1/4-finals,Quill/Vale,Marsh/Thorne,1.9,1.9,,,
"""
BETS = f"""Date,Match,Selection,Odds,Stake
{MONDAY},,Quill,1.5,20
{TUESDAY},Thorne v Vale,Vale,2/1,10
{TUESDAY},Thorne v Vale,Over 22,1.9,5
{TUESDAY},Lindqvist v Marsh,Marsh,-125,25
{TUESDAY},,Thorne -1.5,2.0,8
{FRIDAY},Quill v Thorne,Quill,1.7,15
"""
# Sandoval is either brother, but for the card. Thorne's score is mistyped, and so is Lindqvist's name.
TYPED = f"""date,winner,loser,score
{TUESDAY},Quill,Sandoval,6-3 6-3
{TUESDAY},Thorne,Vale,7-6 6-3
{TUESDAY},Marsh,Gregor Lindkvyst-Berq,6-2 2-0 RET
"""
OFFICIAL = [
    workbook(winner, loser, str(day), "Port Alder", score, Surface="Clay", Round=name, PSW=won, PSL=lost, **cells)
    for winner, loser, day, name, score, won, lost, cells in [
        ("Quill A.", "Sandoval P.", TUESDAY, "Quarterfinals", "6-3 6-3", 1.25, 5, {}),
        ("Thorne C.", "Vale D.", TUESDAY, "Quarterfinals", "7-6 6-4", 1.9, 1.9, {}),
        ("Marsh B.", "Lindqvist G.", TUESDAY, "Quarterfinals", "6-2 2-0", 1.25, 5, {"Comment": "Retired"}),
        ("Thorne C.", "Quill A.", FRIDAY, "Semifinals", "6-4 6-4", 1.9, 1.9, {}),
    ]
]


def test_a_week_from_the_draw_to_the_settled_ledger(circuit, home):
    def rows(*arguments, status=0):
        return json.loads(home.run(*arguments, "--format", "json", status=status).stdout)

    def draw_on(day):
        table = rows("simulate", "draw.txt", "--tournament", "Port Alder Open", "--date", day, "--no-store")
        return {row["player"]: row for row in table}

    def ledger():
        return home.query("from analytics.placed_bets order by line")

    home.copy_of(circuit)
    for name, text in {"draw.txt": DRAW, "card.csv": CARD, "data/bets.csv": BETS}.items():
        (home.folder / name).write_text(text)

    # Monday: the draw, tomorrow's card, and the bets.
    draw = draw_on(MONDAY)
    assert len(draw) == 7 and draw["Emil van der Harte"]["SF"] == 1 and 0 < draw["Qualifier"]["SF"] < 1
    card = rows("predict", "--fixtures", "card.csv", "--bankroll", 1000, status=3)
    assert [(row["id"], row["stake1"], row["stake2"]) for row in card] == [("a", 20, 0), ("b", 0, 20), ("c", 0, 20)]
    # The week is in the past, so the card is moved back to when its user would have stored it.
    with duckdb.connect(home.warehouse) as connection:
        connection.execute("update store.runs set started_at = ? where command = 'predict'", [MONDAY])
    home.run("ingest", "data/bets.csv")
    assert ledger().outcome.tolist() == ["open"] * 6

    # Tuesday night: the results, of which one is refused until its name is corrected.
    (home.folder / "data/typed.csv").write_text(TYPED)
    assert 'line 4: nobody is called "Gregor Lindkvyst-Berq"' in home.run("ingest", "data", status=3).stderr
    home.run("alias", "Gregor Lindkvyst-Berq", "Lindqvist")
    home.run("retrain")
    week = f"from analytics.matches where match_date >= '{MONDAY}'"
    assert home.query(f"select distinct tour, tournament, surface, round {week}").to_numpy().tolist() == [
        ["atp", "Port Alder", "clay", "QF"]
    ]
    assert home.value("select count(*) from analytics.players") == 16
    # Thorne won 13-9, so the total of 22 is a push.
    assert ledger().outcome.tolist() == ["won", "lost", "push", "void", "won", "open"]

    # Wednesday: the same draw file has moved on, and the qualifier has a name.
    draw = draw_on(WEDNESDAY)
    assert {name for name, row in draw.items() if row["SF"] == 1} == {
        "Anton Quill",
        "Cyril Thorne",
        "Emil van der Harte",
        "Bruno Marsh",
    }
    assert draw["Pavel Sandoval"]["title"] == 0 and "Qualifier" not in draw

    # The official file: Thorne's score was 13-10, so the over wins. It has the closing prices too.
    write_files(home.folder / "data", OFFICIAL)
    home.run("retrain")
    assert sorted(home.query(f"select score {week}").score) == ["6-2 2-0", "6-3 6-3", "6-4 6-4", "7-6 6-4"]
    bets = ledger()
    assert bets.outcome.tolist() == ["won", "lost", "won", "void", "won", "lost"]
    assert bets.profit.tolist() == pytest.approx([20 * 0.5, -10, 5 * 0.9, 0, 8 * 1.0, -15])
    # 1.25 against 5 is a fair 80%, and 1.9 each is 50%.
    winner_bets = bets[bets.market == "winner"]
    assert winner_bets.closing_line_value.tolist() == pytest.approx(
        [1.5 * 0.8 - 1, 3 * 0.5 - 1, 1.8 * 0.8 - 1, 1.7 * 0.5 - 1]
    )
    assert "Profit -2.50 on 58.00 staked" in home.run("ledger").stderr

    # The model's own three bets are settled at the card's 10, not at the close: one won, one lost and one void.
    [live] = rows("bets", "--split", "live")
    assert (live["bookmaker"], live["bets"], live["void"], live["profit"]) == ("card", 3, 1, pytest.approx(9 - 1))
    assert live["clv"] == pytest.approx((10 * 0.8 - 1 + 10 * 0.5 - 1) / 2)
    assert set(home.query("select cast(priced_at as date) as day from analytics.card_prices").day.dt.date) == {MONDAY}
