from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from courtcast.modeling.betting.ledger import place_bets
from courtcast.modeling.betting.luck import best_by_luck
from courtcast.modeling.betting.performance import performance
from courtcast.modeling.betting.strategy import STAKINGS, Strategy
from courtcast.modeling.errors import ModelingError


def matches_of(days, won, odds=(2.0, 1.8), season=2020, **columns):
    dates = pd.Timestamp("2020-03-01") + pd.to_timedelta(list(days), unit="D")
    known = {"season": season, "match_date": dates, "player1_won": won}
    return pd.DataFrame(known | {"player1_odds": odds[0], "player2_odds": odds[1]} | columns)


def bet(matches, p=0.6, **settings):
    return place_bets(matches, pd.DataFrame({"m": p}, index=matches.index), Strategy(("m",), **settings))


@pytest.mark.parametrize(
    ("settings", "stake"),
    [
        ({"staking": "flat"}, 1),
        ({"staking": "proportional"}, 10),
        ({"staking": "fixed-return"}, 0.625),
        ({"staking": "kelly"}, 10),
        ({"staking": "kelly", "bankroll_share": 1}, 200),
        ({"staking": "kelly", "bankroll_share": 1, "kelly_fraction": 0.25}, 50),
        ({"staking": "variance"}, 1 / 0.96),
    ],
)
def test_stakes_by_hand(settings, stake):
    bets = bet(matches_of([0], True, (1.6, 2.4)), 0.7, **settings).bets
    assert [*bets["stake"], *bets["profit"]] == pytest.approx([stake, 0.6 * stake])


def test_a_day_is_staked_from_its_morning_s_bankroll_and_a_season_starts_afresh():
    matches = matches_of([0, 0, 1, 400], [True, True, False, True], season=[2020, 2020, 2020, 2021])
    settings = {"staking": "proportional", "bankroll_share": 0.1}
    assert list(bet(matches, **settings).bets["stake"]) == pytest.approx([100, 100, 120, 100])
    assert list(bet(matches, **settings, resets_each_season=False).bets["stake"]) == pytest.approx([100, 100, 120, 108])


def test_a_day_cannot_stake_more_than_the_bankroll_and_ruin_ends_the_betting():
    ledger = bet(matches_of([0, 0, 0, 0, 1], False), staking="proportional", bankroll_share=0.5)
    assert list(ledger.bets["stake"]) == pytest.approx([250] * 4)


@pytest.mark.parametrize("staking", STAKINGS)
def test_no_result_reaches_a_stake_of_its_day_or_before(staking):
    matches = matches_of([0, 1, 1, 1, 2], True, status="completed")
    changed = matches.assign(player1_won=[True, *[False] * 4], status=["completed", "walkover", *["completed"] * 3])
    assert (
        list(bet(matches, staking=staking).bets["stake"])[:4] == list(bet(changed, staking=staking).bets["stake"])[:4]
    )


@pytest.mark.parametrize(
    ("rule", "outcomes"),
    [("void", "void void void won"), ("first-set", "void void won won"), ("stand", "void won won won")],
)
def test_walkovers_are_void_and_retirements_follow_the_rule(rule, outcomes):
    status = ["walkover", "retired", "defaulted", "completed"]
    ledger = bet(matches_of(range(4), True, status=status, has_finished_set=[0, 0, 1, 1]), retirements=rule)
    assert list(ledger.bets["outcome"]) == outcomes.split()
    assert performance(ledger).staked == performance(ledger).profit == outcomes.count("won")


def test_both_thresholds_must_be_met():
    assert list(bet(matches_of(range(3), True), [0.504, 0.505, 0.52]).bets.index) == [1, 2]
    assert list(bet(matches_of(range(3), True), [0.504, 0.505, 0.52], min_odds_gap=0.05).bets.index) == [2]
    assert list(bet(matches_of(range(2), True), [0.5, 0.501], min_edge=0, min_odds_gap=0).bets.index) == [1]


def test_the_favourite_is_by_odds_or_by_rank():
    matches = matches_of(range(3), True, player1_rank=[3, None, 7], player2_rank=[9, 9, 7])
    assert list(place_bets(matches, matches[[]], Strategy(side="favourite")).bets["player"]) == [2, 2, 2]
    by_rank = place_bets(matches, matches[[]], Strategy(side="longshot", favourite_by="rank"))
    assert (list(by_rank.bets["player"]), by_rank.matches_offered) == ([2, 1], 2)


def test_an_ensemble_bets_when_enough_agree_at_their_mean_forecast():
    forecasts = pd.DataFrame({"a": [0.6, 0.6, 0.3], "b": [0.7, 0.5, 0.4], "c": [0.5, 0.3, 0.6]})
    bets = place_bets(matches_of(range(3), True), forecasts, Strategy(("a", "b", "c"), agreeing=2)).bets
    assert bets["player"].to_dict() == {0: 1, 2: 2}
    assert list(bets["probability"]) == pytest.approx([0.65, 0.65])


def test_bad_prices_make_no_profit():
    odds = ([127, 0.9, np.inf, np.nan, 2.2], [4, 2, 2, 2, 2.2])
    matches = matches_of(range(5), True, odds, consensus_player1=[0.78, 0.5, 0.5, 0.5, 0.5])
    assert bet(matches).bets["odds"].to_dict() == pytest.approx({4: 2.0})
    assert bet(matches, prices="quoted").bets["odds"].to_dict() == {0: 127, 4: 2.2}


def test_performance_by_hand():
    matches = matches_of(range(5), [True, False, False, False, True], (3.0, 1.4), closing_player1=0.35)
    result = performance(bet(matches, quote="opening"))
    assert (result.bets, result.won_bets, result.profit, result.drawdown) == (5, 2, 1, 3)
    assert (result.raw_return, result.risk_adjusted_return) == pytest.approx((0.2, 0.2 / 2.7**0.5))
    assert (result.return_low, result.return_high) == (-1, 2)
    assert result.closing_line_value == pytest.approx(0.05)
    assert np.isnan(performance(bet(matches)).closing_line_value)


@pytest.mark.parametrize("staking", STAKINGS)
def test_no_bets_is_no_return(staking):
    result = performance(bet(matches_of([0], True), 0.5, staking=staking))
    assert (result.matches, result.bets) == (1, 0)
    assert np.isnan(result.raw_return)


def test_the_interval_of_even_bets_is_the_binomial_one():
    result = performance(bet(matches_of(range(2500), np.arange(2500) % 2 == 0)))
    assert (result.return_low, result.return_high) == pytest.approx((-1.96 / 50, 1.96 / 50), abs=0.004)


def test_luck_counts_independent_tries_and_not_copies():
    matches = matches_of(range(8), [True] * 4 + [False] * 4, (2.0, 2.0), consensus_player1=0.5)
    lucky, unlucky = bet(matches[:4]), bet(matches[4:], 0.4)
    copies = best_by_luck([lucky, replace(lucky)], draws=20_000)
    assert (copies.best_return, copies.p_value) == pytest.approx((1, 1 / 16), abs=0.006)
    assert best_by_luck([lucky, unlucky], draws=20_000).p_value == pytest.approx(1 - (15 / 16) ** 2, abs=0.008)
    assert best_by_luck([lucky]) is None


@pytest.mark.parametrize(
    "settings", [{"agreeing": 2}, {"staking": "all"}, {"min_edge": np.nan}, {"bankroll": 0}, {"kelly_fraction": 2}]
)
def test_impossible_strategies_are_refused(settings):
    with pytest.raises(ModelingError):
        Strategy(("m",), **settings)
