import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.points.exact import Matchup
from courtcast.modeling.points.notation import read_score
from courtcast.modeling.points.rules import FinalSet, Rules, Score

ADVANTAGE, MATCH_TIEBREAK = Rules(3, FinalSet.ADVANTAGE), Rules(3, FinalSet.MATCH_TIEBREAK)
LEVEL = ((6, 4), (4, 6))


@pytest.mark.parametrize(
    ("texts", "rules", "score"),
    [
        (["", "0-0", "love all", "0-0 0-0"], Rules(), Score()),
        (["6-4 3-2 30-15", "6:4, 3:2, 30:15", " 6 – 4; 3/2 (30-15)"], Rules(), Score(((6, 4),), (3, 2), (2, 1))),
        (["6-4, 6-6 (3-2)", "6-4 6-6(3-2)", "6-4 6-6 3-2"], Rules(), Score(((6, 4),), (6, 6), (3, 2))),
        (["40-AD", "40-A", "0-0 40:adv", "ad out"], Rules(), Score(points=(3, 4))),
        (["deuce", "40-40", "40 all"], Rules(), Score(points=(3, 3))),
        (["7-6(5) 15-0", "7-6 (7-5) 15-love", "7-6(12-10), 0-0, 15-00"], Rules(), Score(((7, 6),), points=(1, 0))),
        (["6-4 4-6 15-15 0-0"], ADVANTAGE, Score(LEVEL, (15, 15))),
        (["6-4 4-6 [8-7]", "6-4 4-6 8-7", "6-4 4-6 0-0 (8-7)"], MATCH_TIEBREAK, Score(LEVEL, points=(8, 7))),
        (["6-4 4-6 6-6 (8-2)"], Rules(3, FinalSet.LONG_TIEBREAK), Score(LEVEL, (6, 6), (8, 2))),
    ],
)
def test_a_score_is_read_however_it_is_typed(texts, rules, score):
    assert [read_score(text, rules) for text in texts] == [score] * len(texts)


@pytest.mark.parametrize(
    ("text", "rules", "reason"),
    [
        ("6-4 6-3", Rules(), "match is over"),
        ("6-4 6-3 1-0", Rules(), "match is over"),
        ("7-3", Rules(), "no set stands at 7-3"),
        ("6-4 4-6 8-7", Rules(), "without --final-set advantage"),
        ("6-4 4-6 9-6", ADVANTAGE, "no set stands"),
        ("5-4 3-2", Rules(), "unfinished at 5-4"),
        ("3-2 30-20", Rules(), "not the score of a game"),
        ("3-2 AD-30", Rules(), "not the score of a game"),
        ("3-2 15-0 15-0", Rules(), "only the points of one game"),
        ("6-6 (7-2)", Rules(), "tie-break to 7 is over"),
        ("6-6 40-AD", Rules(), "not in a tie-break"),
        ("40-AD", Rules(is_no_ad=True), "no advantage"),
        ("6-4 4-6 15-15", ADVANTAGE, "games or points"),
        ("7-6 (5-7) 1-0", Rules(), "not the score of a tie-break"),
        ("6-6 (3)", Rules(), "write sets, games and points"),
        ("six four", Rules(), "write sets, games and points"),
    ],
)
def test_an_impossible_score_is_refused_with_its_reason(text, rules, reason):
    with pytest.raises(ModelingError, match=reason):
        read_score(text, rules)


sides = st.sampled_from(["0", "4", "5", "6", "6", "7", "8", "15", "40", "AD"])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.builds("{}-{}".format, sides, sides), max_size=4), st.sampled_from(FinalSet))
def test_whatever_is_accepted_can_still_go_either_way(parts, final_set):
    rules = Rules(3, final_set)
    try:
        score = read_score(" ".join(parts), rules)
    except ModelingError:
        return
    matchup = Matchup(0.6, 0.4, rules)
    assert 0 < matchup.match(score) < 1 and matchup.likelihood(score) > 0
