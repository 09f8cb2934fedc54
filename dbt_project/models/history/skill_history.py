"""Each player's state in both skill filters, after each moment at which one of their results became known."""

from typing import Any

from courtcast.modeling.ratings.histories import skill_history


def model(dbt: Any, session: Any) -> Any:
    matches = dbt.ref("rating_inputs").order("known_order, match_id").select("* exclude (match_id)")
    states = session.from_df(skill_history(matches.df(), dbt.ref("filter_constants").df()))
    players = dbt.ref("players").select("player_number, player_id")
    return states.join(players, "player_number").select("* exclude (player_number)")
