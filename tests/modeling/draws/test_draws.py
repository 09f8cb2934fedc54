from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.polynomial.hermite_e import hermegauss
from scipy.stats import norm

from courtcast.modeling.draws.bracket import first_clash, round_names, settled_pairs
from courtcast.modeling.draws.reaching import exact_chances, open_pairs, simulated_chances
from courtcast.modeling.draws.rebuilding import rebuild_draw
from courtcast.modeling.errors import ModelingError

quick = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def random_beats(places, seed):
    upper = np.triu(np.random.default_rng(seed).uniform(0.05, 0.95, (places, places)), 1)
    return upper + np.tril(1 - upper.T, -1) + np.eye(places) / 2


def by_listing_every_outcome(beats):
    places = len(beats)
    chances = np.zeros((places, places.bit_length() - 1))
    for outcome in product([0, 1], repeat=places - 1):
        picks, alive, weight, through = iter(outcome), list(range(places)), 1.0, []
        while len(alive) > 1:
            pairs = [
                (one, other) if next(picks) else (other, one)
                for one, other in zip(alive[::2], alive[1::2], strict=True)
            ]
            weight *= np.prod([beats[pair] for pair in pairs])
            alive = [winner for winner, _ in pairs]
            through.append(alive)
        for stage, winners in enumerate(through):
            chances[winners, stage] += weight
    return chances


def play(places, seed):
    generator, alive, results = np.random.default_rng(seed), list(places), []
    for name in round_names(len(places)):
        pairs = [
            sorted(pair, key=lambda player: generator.random() if player else 2)
            for pair in zip(alive[::2], alive[1::2], strict=True)
        ]
        results += [(name, *pair) for pair in pairs if pair[1]]
        alive = [winner for winner, _ in pairs]
    return [results[index] for index in generator.permutation(len(results))], alive[0]


def sections(places):
    return {frozenset(places[at : at + size]) for size in (2, 4, 8, 16) for at in range(0, len(places), size)}


def test_exact_chances_are_those_of_listing_every_outcome():
    beats = random_beats(8, 0)
    np.testing.assert_allclose(exact_chances(beats), by_listing_every_outcome(beats), atol=1e-12)


@quick
@given(st.integers(1, 6), st.integers(0, 1000))
def test_each_round_sums_to_its_places_and_chances_only_fall(rounds, seed):
    beats = random_beats(2**rounds, seed)
    spread = np.random.default_rng(seed).uniform(0, 1, len(beats))
    for chances in (exact_chances(beats), simulated_chances(beats, spread, 100, seed)):
        np.testing.assert_allclose(chances.sum(axis=0), 2.0 ** np.arange(rounds)[::-1])
        assert (np.diff(chances) <= 0).all() and (chances > 0).all()


def test_carried_errors_leave_a_single_match_as_forecast():
    beats = random_beats(16, 1)
    chances = simulated_chances(beats, np.linspace(0.2, 2, 16), 20_000, 0)
    np.testing.assert_allclose(chances[::2, 0], np.diag(beats, 1)[::2], atol=0.003)


def test_a_lasting_error_gives_the_title_chance_of_the_integral():
    # Only place 0 is uncertain, by one probit unit, and has 0.7 against anyone: not 0.7 cubed, but the mean of a cube.
    beats = np.full((8, 8), 0.5)
    beats[0] = 0.7
    nodes, weights = hermegauss(40)
    expected = norm.cdf(norm.ppf(0.7) * np.sqrt(2) + nodes) ** 3 @ weights / weights.sum()
    chances = simulated_chances(beats, np.eye(8)[0] * np.sqrt(8 / np.pi), 1000, 0)
    assert chances[0, -1] == pytest.approx(expected, abs=0.001) and expected > 0.7**3 + 0.1


def test_the_seed_decides_the_simulation():
    first, again, other = (simulated_chances(random_beats(8, 2), np.ones(8), 100, seed) for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


def test_results_so_far_settle_pairs():
    settled = settled_pairs(np.array([1, 0, 0, 0]))
    assert list(zip(*open_pairs(settled), strict=True)) == [(0, 2), (0, 3), (2, 3)]
    beats = np.where(np.isnan(settled), 0.75, settled)
    expected = [[1, 0.75], [0, 0], [0.75, 0.1875], [0.25, 0.0625]]
    np.testing.assert_allclose(exact_chances(beats), expected)
    assert first_clash(np.array([2, 0, 1, 0])) is None
    assert first_clash(np.array([2, 0, 0, 2])) == (0, 3, 1)


@quick
@given(st.permutations(list("abcdefghijklmnop")), st.sets(st.integers(0, 7), max_size=7), st.integers(0, 1000))
def test_the_rebuilt_draw_is_the_real_one_whoever_won(players, byes, seed):
    places = [None if at % 2 and at // 2 in byes else player for at, player in enumerate(players)]
    results, champion = play(places, seed)
    rebuilt = rebuild_draw(results)
    assert sections(rebuilt.places) == sections(places)
    assert rebuilt.places == rebuild_draw(play(places, seed + 1)[0]).places
    assert rebuilt.rounds_won[champion] == 4


@pytest.mark.parametrize("name", ["QF", "SF", "F"])
def test_one_missing_row_of_a_later_round_is_inferred(name):
    results, champion = play(list("abcdefghijklmnop"), 3)
    whole = rebuild_draw(results)
    results.remove(next(row for row in results if row[0] == name))
    rebuilt = rebuild_draw(results)
    assert rebuilt.places == whole.places
    assert rebuilt.rounds_won == whole.rounds_won | ({champion: 3} if name == "F" else {})


def test_a_round_with_several_rows_missing_is_refused():
    results, _ = play(list("abcdefghijklmnop"), 3)
    with pytest.raises(ModelingError, match="too many matches of QF are missing"):
        rebuild_draw([row for row in results if row[0] != "QF"])
