"""What Wilkens (2021) did: the matches, features, models and bets."""

from collections.abc import Sequence

from sklearn.base import clone
from sklearn.linear_model import LogisticRegression

from courtcast.flows.backtests.backtesting import BacktestPlan
from courtcast.modeling.betting.grid import Grid
from courtcast.modeling.betting.strategy import STAKINGS
from courtcast.modeling.estimators import learners
from courtcast.modeling.estimators.any_classifier import AnyClassifier
from courtcast.modeling.estimators.catalogue import ODDS, Model
from courtcast.modeling.estimators.favourite_first import FavouriteFirst
from courtcast.modeling.estimators.tuning import Tuned
from courtcast.warehouse.snapshots import MatchSelection

PLAN = BacktestPlan(
    "rolling-seasons",
    seasons=list(range(2013, 2020)),
    window=3,
    matches=MatchSelection(required_features=("player1_market_probability", "rank_diff")),
    is_pooled=True,
)

# The rows of its Table 4, and their columns once the favourite is player 1.
INPUTS = {
    "favourite's odds": ["player1_odds"],
    "longshot's odds": ["player2_odds"],
    "favourite's spread": ["player1_odds_spread"],
    "longshot's spread": ["player2_odds_spread"],
    "age": ["age_diff"],
    "gender": ["is_wta"],
    "home advantage": ["home_advantage_diff"],
    "head to head": ["head_to_head_diff"],
    "momentum": ["rank_momentum_diff"],
    "hands": ["player1_is_left_handed", "player2_is_left_handed"],
    "rank": ["log_rank_diff"],
    "points": ["log_points_diff"],
    "round": ["round_order"],
    "series": ["series"],
    "surface advantage": ["surface_advantage_diff"],
}
FEATURES = tuple(column for columns in INPUTS.values() for column in columns)


def _as_in_paper(learner: Tuned, reciprocals: Sequence[str] = ()) -> Model:
    oriented = FavouriteFirst(learner.get_params()["estimator__classifier"], FEATURES, reciprocals)
    return Model(clone(learner).set_params(estimator=oriented, features=FEATURES, tuning_matches=20_000), ODDS)


_ELASTIC_NET = Tuned(
    AnyClassifier(LogisticRegression(solver="saga", tol=1e-3, max_iter=60), FEATURES),
    FEATURES,
    {"classifier__C": (0.03, 1.0), "classifier__l1_ratio": (0.2, 0.8)},
)
NETWORK = "wilkens_network"
MODELS = {
    "wilkens_logit": _as_in_paper(_ELASTIC_NET),
    NETWORK: _as_in_paper(learners.NEURAL_NETWORK),
    "wilkens_forest": _as_in_paper(learners.RANDOM_FOREST),
    "wilkens_boosting": _as_in_paper(learners.GRADIENT_BOOSTING),
    "wilkens_svm": _as_in_paper(learners.LINEAR_SVM, reciprocals=("odds",)),
}

BETS = Grid(
    list(MODELS),
    has_baseline=True,
    agreeing=(2, 3, 4, 5),
    sides=("favourite", "longshot"),
    bookmakers=("average", "best"),
    stakings=STAKINGS,
)
# The other rules are the defaults of `courtcast bets`.
BETTING_RULES = {"favourite_by": "rank", "prices": "quoted"}
# Its Figure 3, of the strategies that it found best: prices, side, signal and staking.
SHOWN_STRATEGIES = (
    ("average", "favourite", "4 of 5", "variance"),
    ("average", "longshot", "5 of 5", "proportional"),
    ("best", "favourite", "4 of 5", "variance"),
    ("best", "longshot", "5 of 5", "fixed-return"),
)
