exposures:
  - name: report
    type: dashboard
    description: The HTML page that `courtcast report` writes.
    owner: &owner {name: courtcast}
    depends_on: [
      "ref('analytics_bets')", "ref('analytics_calibration')", "ref('analytics_comparisons')",
      "ref('analytics_conflicts')", "ref('analytics_draw_forecasts')", "ref('analytics_gate_results')",
      "ref('analytics_health')", "ref('analytics_importances')", "ref('analytics_leaderboard')",
      "ref('analytics_live_scores')", "ref('analytics_matches')", "ref('analytics_odds')",
      "ref('analytics_player_forecasts')", "ref('analytics_player_seasons')", "ref('analytics_player_sources')",
      "ref('analytics_players')", "ref('analytics_predictions')", "ref('analytics_ratings')",
      "ref('analytics_rejected_rows')", "ref('analytics_runs')", "ref('analytics_strategies')"
    ]

  - name: forecasting_models
    type: ml
    description: The models that `courtcast backtest` and `train` fit, and that `predict` serves.
    owner: *owner
    depends_on: ["ref('match_features')", "ref('match_labels')", "ref('market_forecasts')", "ref('serving_queries')"]
