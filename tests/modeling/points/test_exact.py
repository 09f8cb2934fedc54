from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba import njit

from courtcast.modeling.points.exact import Matchup, match_probability
from courtcast.modeling.points.notation import read_score
from courtcast.modeling.points.rules import FinalSet, Rules, Score

PLAYED = 30_000
FORMATS = [Rules(*choice) for choice in product((3, 5), FinalSet, (False, True))]
# Games all at which the final set has its tie-break, and that tie-break's length.
DECIDERS = {"tiebreak": (6, 7), "tiebreak-10": (6, 10), "advantage": (-1, 0), "match-tiebreak": (0, 10)}
quick = settings(derandomize=True, max_examples=30, deadline=None)
chances = st.floats(0.01, 0.99)


@njit
def umpire(point_chances, best_of, decider, clear_by, start, rng):
    """Scores matches a point at a time, sharing nothing with the model. `start` is sets, games, points, and so on.

    Each row has the sets and games of both players, and whether player 1 took the first game and the first set.
    """
    cards = np.full((PLAYED, 6), -1)
    for card in cards:
        sets, games, points, earlier = start[0].copy(), start[1].copy(), start[2].copy(), start[3].copy()
        server, opener = start[4]
        while max(sets[0], sets[1]) * 2 < best_of:
            at, length = decider if sets[0] + sets[1] == best_of - 1 else (6, 7)
            is_tiebreak = games[0] == at and games[1] == at
            winner = 0 if rng.random() < point_chances[server] else 1
            points[winner] += 1
            if is_tiebreak and (points[0] + points[1]) % 2 == 1:
                server = 1 - server
            needed, gap = (length, 2) if is_tiebreak else (4, clear_by)
            if points[winner] < needed or points[winner] - points[1 - winner] < gap:
                continue
            games[winner] += 1
            points[0] = points[1] = 0
            server = opener = 1 - opener
            if card[4] < 0:
                card[4] = 1 - winner
            if is_tiebreak or (games[winner] >= 6 and games[winner] - games[1 - winner] >= 2):
                sets[winner] += 1
                for side in range(2):
                    earlier[side] += games[side]
                    games[side] = 0
                if card[5] < 0:
                    card[5] = 1 - winner
        card[0], card[1], card[2], card[3] = sets[0], sets[1], earlier[0], earlier[1]
    return cards


def assert_agrees_with_the_umpire(serve, receive, rules, score, opener):
    earlier = np.array([(0, 0), *score.finished_sets]).sum(axis=0)
    start = np.array([score.sets, score.games, score.points, earlier, (score.server, opener)])
    settled = (rules.best_of, DECIDERS[rules.final_set], 1 if rules.is_no_ad else 2)
    sets1, sets2, games1, games2, game, first_set = umpire(
        np.array([serve, receive]), *settled, start, np.random.default_rng(0)
    ).T
    matchup = Matchup(serve, receive, rules)

    def assert_share(happened, chance):
        assert abs(happened.mean() - chance) <= 4.5 * np.sqrt(abs(chance * (1 - chance)) / PLAYED) + 3 / PLAYED

    assert_share(game, matchup.game(score))
    assert_share(first_set, matchup.set(score))
    assert_share(sets1 > sets2, matchup.match(score))
    for (first, second), chance in matchup.set_scores(score).items():
        assert_share((sets1 == first) & (sets2 == second), chance)
    total = games1 + games2
    for counts, exact in ((total, matchup.total_games(score)), (games1 - games2, matchup.game_margins(score))):
        assert sum(exact.values()) == pytest.approx(1, abs=1e-9)
        for count, chance in exact.items():
            assert_share(counts == count, chance)
    assert total.mean() == pytest.approx(matchup.expected_games(score), abs=4.5 * total.std() / np.sqrt(PLAYED) + 1e-9)


@pytest.mark.parametrize(
    ("serve", "receive", "expected"),
    [
        (0.65, 0.40, (0.829645, 0.581617, 0.663495, 0.736502, 0.785402)),
        (0.55, 0.48, (0.623149, 0.547411, 0.605550, 0.655973, 0.692105)),
        (0.70, 0.30, (0.900789, 0.5, 0.5, 0.5, 0.5)),
    ],
)
def test_o_malley_s_formulas(serve, receive, expected):
    three, five = Matchup(serve, receive, Rules(3)), Matchup(serve, receive, Rules(5))
    assert (three.game(), three.tiebreak(), three.set(), three.match(), five.match()) == pytest.approx(
        expected, abs=1e-6
    )


def test_games_by_hand():
    assert Matchup(0.6, 0.3, Rules()).game(Score(points=(3, 4))) == pytest.approx(0.6 * 9 / 13)
    assert Matchup(0.6, 0.3, Rules(is_no_ad=True)).game(Score(points=(2, 3), server=1)) == pytest.approx(0.09)


@pytest.mark.parametrize("rules", FORMATS, ids=str)
def test_every_format_agrees_with_played_matches(rules):
    assert_agrees_with_the_umpire(0.71, 0.34, rules, Score(), 0)


@pytest.mark.parametrize(
    ("text", "rules", "server", "opener"),
    [
        ("6-4 3-2 30-15", Rules(), 1, 1),
        ("4-6 7-6 4-5 40-AD", Rules(5), 0, 0),
        ("5-5 40-40", Rules(is_no_ad=True), 1, 1),
        ("4-6 6-6 (3-2)", Rules(), 0, 1),
        ("6-6 (7-8)", Rules(5), 1, 1),
        ("6-4 4-6 6-6 (8-7)", Rules(3, FinalSet.LONG_TIEBREAK), 1, 1),
        ("6-4 4-6 9-9 0-30", Rules(3, FinalSet.ADVANTAGE), 0, 0),
        ("6-4 4-6 7-8", Rules(3, FinalSet.ADVANTAGE), 1, 1),
        ("6-4 4-6 [4-2]", Rules(3, FinalSet.MATCH_TIEBREAK), 0, 1),
    ],
)
def test_live_scores_agree_with_played_matches(text, rules, server, opener):
    assert_agrees_with_the_umpire(0.74, 0.31, rules, read_score(text, rules, server), opener)


@quick
@given(chances, chances, st.sampled_from(FORMATS))
def test_exchanging_the_players_gives_the_complement(serve, receive, rules):
    total = match_probability(serve, receive, rules) + match_probability(1 - receive, 1 - serve, rules)
    assert total == pytest.approx(1, abs=1e-7)


def test_long_arrays_keep_their_shape_and_order():
    serves = np.linspace(0.5, 0.8, 20_000).reshape(2, -1)
    found = match_probability(serves, 0.35, Rules(5))
    assert found[1, -1] == Matchup(0.8, 0.35, Rules(5)).match()
    assert (np.diff(found.ravel()) > 0).all()


def test_the_likelihood_of_a_score_by_hand():
    matchup = Matchup(0.65, 0.40, Rules())
    hold, take = 0.829645, 1 - 0.735729
    assert matchup.likelihood(Score(games=(1, 0), server=1)) == pytest.approx(hold, abs=1e-6)
    assert matchup.likelihood(Score(((6, 0),), (0, 1), server=0)) == pytest.approx(
        (hold * take) ** 3 * (1 - take), abs=1e-6
    )
