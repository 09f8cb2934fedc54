import json

import duckdb
import pytest


def test_every_bet_is_a_row_that_agrees_with_the_prices_the_results_and_the_table(demo_copy):
    options = "--models always,elo,fundamental --agree 2 --bookmaker bet365 --staking flat,kelly --format json"
    done = demo_copy.run("bets", *options.split())
    table = json.loads(done.stdout)
    assert [row["signal"] for row in table][::2] == ["always", "always", "elo", "fundamental", "2 of 2"]
    assert all(row["return_low"] < row["return"] < row["return_high"] for row in table)
    assert "SIMULATED" in done.stderr and "By luck alone" in done.stderr

    totals = demo_copy.query("""
        select count(*) as bets, sum(case
            when matches.status in ('walkover', 'retired', 'defaulted') then 0
            when player_id = player1_id and player1_won then stake * (player1_odds - 1)
            when player_id = player2_id and not player1_won then stake * (player2_odds - 1)
            else -stake
        end) as profit
        from analytics.bets
        join analytics.odds using (match_id, bookmaker, quote) join analytics.matches using (match_id)
        group by strategy_id order by strategy_id
    """)
    assert list(totals["bets"]) == [row["bets"] for row in table]
    assert list(totals["profit"]) == pytest.approx([row["profit"] for row in table], abs=0.01)
    assert demo_copy.value("select count(closing_line_value) from analytics.strategies") == 0


def test_opening_odds_give_closing_line_value_but_not_to_models_that_read_the_close(demo_copy):
    with duckdb.connect(demo_copy.warehouse) as connection:
        # Every match opens at 1.9 each and closes even, so each bet is worth 1.9 / 2 - 1.
        connection.execute("""
            update core.odds set player1_odds = 1.95, player2_odds = 1.95;
            insert into core.odds select match_id, bookmaker, 'opening', 1.9, 1.9 from core.odds
        """)
    done = demo_copy.run("bets", "--quote", "opening", "--bookmaker", "pinnacle", "--format", "json")
    values = {row["signal"]: row["clv"] for row in json.loads(done.stdout)}
    assert values["elo"] == pytest.approx(-0.05)
    assert not {"market", "blend"} & set(values)


def test_forecasts_that_learnt_from_the_future_are_labelled(demo_copy):
    with duckdb.connect(demo_copy.warehouse) as connection:
        connection.execute("update store.predictions set split = 'leave-one-tournament-out' where model = 'elo'")
    assert "TRAINED ON THE FUTURE" in demo_copy.run("bets", "--split", "leave-one-tournament-out").stderr
    assert demo_copy.value("select bool_and(is_trained_on_future and signal = 'elo') from analytics.bets")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--models oracle", "Backtest it first"),
        ("--bookmaker nobody", "pinnacle"),
        ("--seasons 1950", "No stored yearly forecast"),
        ("--models elo,rank --agree 3", "3 of 2 models"),
        ("--models blend --quote opening", "read the closing odds"),
        ("--models always --quote opening", "no opening odds"),
    ],
)
def test_a_mistake_is_explained_and_stores_nothing(demo_copy, options, message):
    assert message in demo_copy.run("bets", *options.split(), status=1).stderr
    assert demo_copy.value("select count(*) from analytics.strategies") == 0
