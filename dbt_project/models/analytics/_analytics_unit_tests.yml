unit_tests:
  - name: a_forecast_follows_its_match_and_its_player
    model: analytics_predictions
    given:
      - input: source('store', 'predictions')
        rows:
          - {run_id: 1, match_id: m, player1_id: a, player2_id: b, p_player1: 0.75}
          - {run_id: 2, match_id: m, player1_id: b, player2_id: a, p_player1: 0.75}
          - {run_id: 3, match_id: old-m, player1_id: old-b, player2_id: old-a, p_player1: 0.75}
          - {run_id: 4, match_id: unloaded, player1_id: c, player2_id: d, p_player1: 0.75}
      - input: ref('fixture_results')
        rows: []
      - {input: ref('open_fixtures'), rows: []}
      - input: ref('moved_match_ids')
        rows: [{old_match_id: old-m, match_id: m}]
      - input: ref('analytics_player_sources')
        rows: [{source_player_id: old-a, player_id: a}, {source_player_id: old-b, player_id: b}]
      - input: ref('analytics_matches')
        rows: [{match_id: m, player1_id: a, player2_id: b}]
    expect:
      rows:
        - {run_id: 1, match_id: m, player1_id: a, p_player1: 0.75}
        - {run_id: 2, match_id: m, player1_id: a, p_player1: 0.25}
        - {run_id: 3, match_id: m, player1_id: a, p_player1: 0.25}
        - {run_id: 4, match_id: unloaded, player1_id: null, p_player1: 0.75}

  - name: a_newer_run_replaces_only_the_forecasts_it_repeats
    model: analytics_latest_predictions
    given:
      - input: ref('analytics_predictions')
        rows:
          - {run_id: 1, model: elo, split: live, match_id: m, is_late: false}
          - {run_id: 1, model: elo, split: live, match_id: other, is_late: false}
          - {run_id: 1, model: rank, split: live, match_id: m, is_late: false}
          - {run_id: 2, model: elo, split: live, match_id: m, is_late: false}
          - {run_id: 3, model: elo, split: live, match_id: m, is_late: true}
    expect:
      rows:
        - {run_id: 1, model: elo, match_id: other}
        - {run_id: 1, model: rank, match_id: m}
        - {run_id: 2, model: elo, match_id: m}

  - name: calibration_counts_from_the_favourites_side
    model: analytics_calibration
    given:
      - input: ref('analytics_latest_predictions')
        rows:
          - {p_player1: 0.75, player1_won: true, status: completed}
          - {p_player1: 0.25, player1_won: true, status: completed}
          - {p_player1: 0.75, player1_won: true, status: retired}
          - {p_player1: 0, player1_won: false, status: completed}
    expect:
      rows:
        - {bin_start: 0.75, matches: 2, mean_forecast: 0.75, win_rate: 0.5}
        - {bin_start: 0.95, matches: 1, mean_forecast: 1, win_rate: 1}

  - name: the_leaderboard_puts_each_gap_beside_its_own_run
    model: analytics_leaderboard
    given:
      - input: source('store', 'runs')
        rows: [{run_id: 1, split: yearly}, {run_id: 2, split: yearly}]
      - input: source('store', 'scores')
        rows:
          - {run_id: 1, model: elo, tour: atp, slice_by: all, slice: all}
          - {run_id: 2, model: elo, tour: atp, slice_by: all, slice: all}
      - input: source('store', 'comparisons')
        rows:
          - {run_id: 2, model: elo, tour: atp, slice_by: all, slice: all, reference: market, gap: 0.02}
          - {run_id: 2, model: elo, tour: atp, slice_by: all, slice: all, reference: pinnacle, gap: 0.03}
          - {run_id: 2, model: elo, tour: wta, slice_by: all, slice: all, reference: market, gap: 0.04}
    expect:
      rows:
        - {run_id: 1, gap_to_market: null, gap_to_pinnacle: null, is_latest: false}
        - {run_id: 2, gap_to_market: 0.02, gap_to_pinnacle: 0.03, is_latest: true}
