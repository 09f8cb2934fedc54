"""A LASSO logit with an effect for each player."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.estimators.base import Training
from courtcast.modeling.estimators.elastic_net import ElasticNetLogit
from courtcast.modeling.estimators.forecaster import PLAYER_COLUMNS
from courtcast.modeling.estimators.terms import scaled_terms, term_values

NEWCOMER = "newcomer"
# A Grand Slam with its qualifying.
LONGEST_EVENT_YEARS = 21 / 365.25
_SURFACES = ("hard", "clay", "grass")


class PlayerLasso(ElasticNetLogit):
    """Beside the terms, a column per player: +1 as player 1, and -1 as player 2.

    `effects` is `global` (one per player), `surface` (one per player and surface; carpet is hard) or `both`.
    Players whose training matches all fall within one event's span share the newcomer's effect, as do players
    never seen. Every column is brought to unit scale before the penalty applies.
    """

    reads_players = True

    def __init__(
        self, features: Sequence[str], effects: str = "global", inner_folds: int = 5, max_matches: int = 20_000
    ) -> None:
        self.features = features
        self.effects = effects
        self.inner_folds = inner_folds
        self.max_matches = max_matches

    def inputs(self) -> list[str]:
        return [*super().inputs(), *(() if self.effects == "global" else ("is_clay", "is_grass"))]

    def _fit(self, training: Training) -> None:
        if self.effects not in ("global", "surface", "both"):
            raise ModelingError(f"Player effects are global, surface or both, not {self.effects!r}.")
        recent = training.latest(self.max_matches)
        self.players_ = _regulars(recent)
        self.player_names_: dict[str, str] = {}
        terms, term_scale = scaled_terms(recent.features, self.features)
        players = self._player_columns(recent.features)
        player_scale = np.sqrt(players.power(2).mean(axis=0))
        player_scale[player_scale == 0] = 1
        design = sparse.hstack([sparse.csr_array(terms), players @ sparse.diags_array(1 / player_scale)], format="csr")
        # The solver takes 32-bit indices only.
        design.indices, design.indptr = design.indices.astype(np.int32), design.indptr.astype(np.int32)
        self._fit_path(design, np.concatenate([term_scale, player_scale]), recent.player1_won, [1.0])

    def name_players(self, names: Mapping[Any, str]) -> None:
        """Use these names, by player id, in the coefficient table and the paths."""
        self.player_names_ = {str(player): name for player, name in names.items()}

    def coefficient_table(self) -> pd.DataFrame:
        """The terms, then the player effects that survived the penalty, strongest player first."""
        table = super().coefficient_table()
        terms, players = table[: len(self.features)], table[len(self.features) :]
        survivors = players[players["coefficient"] != 0].sort_values("coefficient", ascending=False)
        return pd.concat([terms, survivors], ignore_index=True)

    def _probability(self, features: pd.DataFrame) -> NDArray:
        of_terms, of_players = np.split(self.coef_, [len(self.features)])
        return expit(term_values(features, self.features) @ of_terms + self._player_columns(features) @ of_players)

    def _term_names(self) -> list[str]:
        places = {"global": [""], "surface": _SURFACES, "both": ["", *_SURFACES]}[self.effects]
        players = [NEWCOMER, *(self.player_names_.get(player, f"player {player}") for player in self.players_)]
        return [
            *self.features,
            *(f"{player} on {place}" if place else player for place in places for player in players),
        ]

    def _player_columns(self, features: pd.DataFrame) -> sparse.csr_array:
        known = pd.Index(self.players_.tolist())
        # An unknown player's position is -1, which makes the newcomer's column the first.
        first, second = (
            sparse.eye_array(len(known) + 1, format="csr")[known.get_indexer(features[column].astype(str)) + 1]
            for column in PLAYER_COLUMNS
        )
        signs = first - second
        if self.effects == "global":
            return signs
        surface = np.select([features["is_clay"] == 1, features["is_grass"] == 1], [1, 2], 0)
        blocks = [sparse.diags_array((surface == index) * 1.0) @ signs for index in range(len(_SURFACES))]
        return sparse.hstack([signs, *blocks] if self.effects == "both" else blocks, format="csr")


def _regulars(training: Training) -> NDArray:
    """The players of more than one event or, if the matches are undated, of more than one match."""
    players = np.concatenate([training.features[column].astype(str) for column in PLAYER_COLUMNS])
    times = pd.Series(np.tile(training.years_ago, 2)).groupby(players)
    is_regular = times.max() - times.min() > LONGEST_EVENT_YEARS if np.ptp(training.years_ago) else times.size() > 1
    return np.array(is_regular.index[is_regular], dtype=str)
