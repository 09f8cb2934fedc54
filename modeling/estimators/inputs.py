"""Which features each model reads. `courtcast features` describes them; `a*b` is a product."""

PLAYER_FEATURES = (
    *("elo", "surface_elo", "weighted_elo", "log_rank", "log_points", "log_best_rank"),
    *("rank_momentum", "rank_change", "age", "age_30", "age_int", "is_left_handed", "is_home"),
    *("is_qualifier", "is_wild_card", "is_on_best_surface", "surface_edge", "is_new_surface"),
    *("head_to_head_diff", "head_to_head_games_diff", "log_career_matches", "log_year_series"),
    *("recent_win_rate", "year_win_rate", "year_game_share", "log_rest_days", "has_last_retired"),
    *("matches_7_days", "matches_35_days", "matches_365_days", "games_7_days", "last_round_games"),
    *("serve_rate", "return_rate", "ace_rate", "double_fault_rate"),
)
SETTING_FEATURES = ("series", "round_order", "best_of", "is_clay", "is_grass", "is_indoor")
# Few enough for models that are tuned, or read term by term.
COMPACT_FEATURES = (
    *("elo", "surface_elo", "log_rank", "log_points", "rank_momentum", "age", "is_home"),
    *("head_to_head_diff", "year_game_share", "log_rest_days"),
)
# The endings of features that exist only for a match with prices.
PRICE_FEATURES = ("_probability", "odds_spread", "price_log_odds", "price_gap")

# Corrections to the skill filter, in the groups that the ablation leaves out in turn.
CONTEXT_TERMS = {
    "standing": (
        *("log_rank", "log_points", "log_best_rank", "rank_momentum", "age", "age_30", "log_career_matches"),
        *("is_home", "is_qualifier", "is_wild_card"),
    ),
    "other ratings": (
        *("elo", "surface_elo", "year_game_share", "recent_win_rate", "form", "court_offset", "skill_sd"),
        *("last_surprise", "lasting_surprise"),
    ),
    "rest and workload": (
        *("log_rest_days", "log_break_days", "matches_7_days", "matches_35_days", "matches_365_days", "games_7_days"),
        *("is_new_surface", "has_last_retired", "event_games", "event_matches", "event_margin", "is_first_match"),
    ),
    "venue and head to head": (
        *("venue_surprise", "log_venue_matches", "head_to_head_surprise_diff", "head_to_head_games_diff"),
    ),
    "serve and return": ("serve_style", "serve_rate", "return_rate", "ace_rate", "log_odds_diff*serve_style"),
    "court speed": ("serve_style*court_speed", "serve_style*is_grass", "ace_rate*is_grass"),
    # Where the files miss a player's matches the filter is unsure, and the rank, which counted them, matters more.
    "missing matches": ("skill_sd*log_rank", "skill_sd*skill", "skill_sd*log_points", "skill_sd*rank_momentum"),
    "occasion": (
        *("log_odds_diff*best_of", "log_odds_diff*round_order", "log_odds_diff*series", "log_odds_diff*is_grass"),
        *("log_odds_diff*is_clay", "log_odds_diff*skill_sd", "log_odds_diff*log_rank", "log_rank*series"),
        *("log_best_rank*series", "elo*series", "log_rank*round_order", "lasting_surprise*series"),
    ),
}
INFORMED_TERMS = ("informed_skill_sd", "informed_form", "informed_skill_sd*informed_skill")
PRICE_TERMS = ("price_log_odds_diff", "average_price_gap_diff", "best_price_gap_diff")
