"""Each player's Elo ratings after each moment at which one of their results became known."""

from typing import Any

from courtcast.modeling.ratings.elo import EloSettings, elo_history


def model(dbt: Any, session: Any) -> Any:
    settings = EloSettings(**dbt.config.meta_get("elo"))
    matches = (
        dbt.ref("rating_inputs")
        .order("known_order, match_id")
        .select("known_order, winner_number, loser_number, surface_number, winner_game_share")
    )
    states = session.from_df(elo_history(matches.df(), settings))
    players = dbt.ref("players").select("player_number, player_id")
    return states.join(players, "player_number").select("* exclude (player_number)")
