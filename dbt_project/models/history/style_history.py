"""How far each player's game leans on the serve, after each of their matches with serve counts."""

from typing import Any

from courtcast.modeling.ratings.histories import style_history


def model(dbt: Any, session: Any) -> Any:
    matches = dbt.ref("rating_inputs").filter("winner_serve_points is not null and surface_number >= 0")
    states = session.from_df(style_history(matches.order("known_order, match_id").select("* exclude (match_id)").df()))
    players = dbt.ref("players").select("player_number, player_id")
    return states.join(players, "player_number").select("* exclude (player_number)")
