from datetime import date

import duckdb

from courtcast.flows.retrains.health import check_health
from courtcast.warehouse import feature_states


def test_a_feature_that_goes_missing_is_reported_as_drift(demo_copy):
    def check():
        state = feature_states.take_state(connection, feature_states.scopes(connection, only_tour="atp"))
        return check_health(connection, state, date(2024, 12, 1)).set_index("subject").is_healthy

    with duckdb.connect(demo_copy.warehouse) as connection:
        healthy = check()
        connection.execute("""
            update features.match_features set player1_rank = null
            where match_id in (select match_id from core.matches where match_date > '2024-08-01')
        """)
        broken = check()
    assert healthy["days since the last result"] and healthy["player1_rank"]
    assert broken.index[healthy & ~broken].tolist() == ["player1_rank"]
