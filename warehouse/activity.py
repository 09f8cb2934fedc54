"""How much each player has played, and where, which tells namesakes apart."""

from collections.abc import Collection

import numpy as np
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

# The tiers are those of `tier_of`, and a month's matches count as played in its middle.
_ACTIVITY = """
    select player_id, list([month - date '0001-01-01' + 15, tier, matches])
    from (
        select
            player_id, cast(date_trunc('month', match_date) as date) as month, count(*) as matches,
            case when level = 'itf' then 2 when level = 'challenger' or is_qualifying then 1 else 0 end as tier
        from (
            select player1_id as player_id, match_date, level, is_qualifying from core.matches
            union all select player2_id, match_date, level, is_qualifying from core.matches
        )
        where player_id in (select unnest(?))
        group by all
    )
    group by player_id
"""


def spells_of_play(connection: DuckDBPyConnection, player_ids: Collection[str]) -> dict[str, NDArray]:
    rows = connection.execute(_ACTIVITY, [list(player_ids)]).fetchall()
    return {player_id: np.array(spells) for player_id, spells in rows}
