models:
  - name: analytics_matches
    description: >-
      One row per match, across all sources, and per forecast fixture that has no result yet. Which player is player 1
      says nothing about the result.
    data_tests:
      - satisfies:
          name: matches_use_the_documented_words
          arguments:
            conditions:
              - tour in ('atp', 'wta', 'other')
              - level in ('slam', 'masters', 'tour', 'finals', 'team', 'challenger', 'itf')
              - surface in ('hard', 'clay', 'grass', 'carpet', 'unknown')
              - status in ('completed', 'retired', 'walkover', 'defaulted', 'unknown', 'scheduled')
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: season, description: '{{ doc("season") }}'}
      - {name: match_date, description: '{{ doc("match_date") }}'}
      - {name: is_date_estimated, description: '{{ doc("is_date_estimated") }}'}
      - {name: event_id, description: '{{ doc("event_id") }}'}
      - {name: tournament, description: '{{ doc("tournament") }}'}
      - {name: level, description: '{{ doc("level") }}'}
      - {name: is_qualifying, description: '{{ doc("is_qualifying") }}'}
      - {name: surface, description: '{{ doc("surface") }}'}
      - {name: round, description: '{{ doc("round") }}'}
      - {name: best_of, description: '{{ doc("best_of") }}'}
      - {name: player1_id, description: '{{ doc("side_id") }}'}
      - {name: player2_id, description: '{{ doc("side_id") }}'}
      - {name: player1_name, description: '{{ doc("player_name") }}'}
      - {name: player2_name, description: '{{ doc("player_name") }}'}
      - {name: player1_rank, description: '{{ doc("side_rank") }}'}
      - {name: player2_rank, description: '{{ doc("side_rank") }}'}
      - {name: status, description: '{{ doc("status") }}'}
      - {name: player1_won, description: '{{ doc("player1_won") }}'}
      - {name: score, description: '{{ doc("score") }}'}
      - {name: minutes, description: '{{ doc("minutes") }}'}

  - name: analytics_players
    description: One row per person with a match, across all sources.
    data_tests:
      - satisfies:
          name: players_have_a_name_and_a_possible_hand
          arguments:
            conditions:
              - player_name is not null
              - hand is null or hand in ('L', 'R')
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: player_name, description: '{{ doc("player_name") }}'}
      - {name: birth_date, description: '{{ doc("birth_date") }}'}
      - {name: hand, description: '{{ doc("hand") }}'}
      - {name: country, description: '{{ doc("country") }}'}

  - name: analytics_odds
    description: One row per match, bookmaker and quote. Prices that failed a check are in `rejected_rows` instead.
    data_tests:
      - satisfies:
          name: odds_are_above_one
          arguments:
            conditions:
              - least(player1_odds, player2_odds) > 1
              - p_player1 between 0 and 1
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: bookmaker, description: '{{ doc("bookmaker") }}'}
      - {name: quote, description: '{{ doc("quote") }}'}
      - {name: player1_odds, description: '{{ doc("side_odds") }}'}
      - {name: player2_odds, description: '{{ doc("side_odds") }}'}
      - name: p_player1
        description: The probability that player 1 wins, from these odds with the margin scaled away.
      - name: p_player1_power
        description: The same by the power method, which takes more of the margin off the longshot.
      - name: p_player1_shin
        description: The same by Shin's method.

  - name: analytics_predictions
    description: >-
      One row per run, model, split and match: every forecast ever made, with its match as it is now known. The match's
      columns are null if it is no longer loaded.
    columns: &prediction_columns
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - name: fold
        description: The part of the split in which the match was a test match.
      - name: p_player1
        description: The forecast probability that player 1, as listed here, wins.
      - name: predicted_at
        description: When the forecast was made, in UTC.
      - name: trained_through
        description: The last day of the results that the model was trained on.
      - {name: feature_version, description: '{{ doc("feature_version") }}'}
      - name: snapshot_id
        description: The snapshot of features that the model was trained and tested on.
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: season, description: '{{ doc("season") }}'}
      - {name: match_date, description: '{{ doc("match_date") }}'}
      - {name: is_date_estimated, description: '{{ doc("is_date_estimated") }}'}
      - {name: event_id, description: '{{ doc("event_id") }}'}
      - {name: tournament, description: '{{ doc("tournament") }}'}
      - {name: level, description: '{{ doc("level") }}'}
      - {name: is_qualifying, description: '{{ doc("is_qualifying") }}'}
      - {name: surface, description: '{{ doc("surface") }}'}
      - {name: round, description: '{{ doc("round") }}'}
      - {name: best_of, description: '{{ doc("best_of") }}'}
      - {name: player1_id, description: '{{ doc("side_id") }}'}
      - {name: player2_id, description: '{{ doc("side_id") }}'}
      - {name: player1_name, description: '{{ doc("player_name") }}'}
      - {name: player2_name, description: '{{ doc("player_name") }}'}
      - {name: player1_rank, description: '{{ doc("side_rank") }}'}
      - {name: player2_rank, description: '{{ doc("side_rank") }}'}
      - {name: status, description: '{{ doc("status") }}'}
      - {name: player1_won, description: '{{ doc("player1_won") }}'}
      - {name: score, description: '{{ doc("score") }}'}
      - {name: minutes, description: '{{ doc("minutes") }}'}
      - name: is_late
        description: >-
          Whether a fixture's forecast was stored after its result had been loaded, or after its match's day. Such a
          forecast is kept, and counts nowhere.

  - name: analytics_latest_predictions
    description: >-
      One row per model, split and match: the forecast of the newest run that covers it, unless that was late.
    columns: *prediction_columns

  - name: analytics_leaderboard
    description: >-
      One row per backtest run, tour, slice and model, measured on the matches that all the run's compared models cover.
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - name: trains_on_future
        description: Whether the models also learnt from later matches. Such scores compare with no other split's.
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: slice_by, description: '{{ doc("slice_by") }}'}
      - {name: slice, description: '{{ doc("slice") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - name: matches
        description: The number of matches measured.
      - name: log_loss
        description: The mean of -ln(probability given to the winner). Lower is better.
      - name: brier
        description: The mean squared error of the probabilities. Lower is better.
      - name: accuracy
        description: The share of matches that the model's favourite won. A forecast of one half is half right.
      - name: calibration_slope
        description: >-
          The factor on the log-odds that fits the results best: below 1, the forecasts are too bold. Null if there is
          none.
      - name: gap_to_market
        description: >-
          The model's log-loss minus that of the average odds, on the matches with such odds. Negative is better; null
          without any.
      - name: gap_to_market_low
        description: The lower end of the 95% paired bootstrap interval of `gap_to_market`.
      - name: gap_to_market_high
        description: The upper end of the 95% paired bootstrap interval of `gap_to_market`.
      - name: gap_to_pinnacle
        description: >-
          The model's log-loss minus that of Pinnacle's odds, on the matches with such odds. Negative is better; null
          without any.
      - name: gap_to_pinnacle_low
        description: The lower end of the 95% paired bootstrap interval of `gap_to_pinnacle`.
      - name: gap_to_pinnacle_high
        description: The upper end of the 95% paired bootstrap interval of `gap_to_pinnacle`.
      - name: is_latest
        description: Whether this is the newest backtest with this split.
      - name: is_in_sample
        description: >-
          Whether the model reads the skill filter, and the slice has seasons that its constants were fitted on.

  - name: analytics_comparisons
    description: >-
      One row per backtest run, tour, slice, model and reference: the paired gap in log-loss.
    data_tests:
      - has_key:
          arguments: {columns: [run_id, tour, slice_by, slice, model, reference]}
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: slice_by, description: '{{ doc("slice_by") }}'}
      - {name: slice, description: '{{ doc("slice") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - name: reference
        description: The forecast that the model is compared with, such as `market` or `pinnacle`.
      - name: matches
        description: The number of matches that both cover.
      - name: gap
        description: The model's log-loss minus the reference's. Negative is better.
      - name: gap_low
        description: The lower end of the gap's 95% paired bootstrap interval.
      - name: gap_high
        description: The upper end of the gap's 95% paired bootstrap interval.

  - name: analytics_calibration
    description: >-
      One row per model, split, tour, surface and band of forecasts, over the latest forecasts of completed matches.
      Each match counts from the side of the model's favourite, which is player 1 at exactly one half.
    columns:
      - {name: model, description: '{{ doc("model") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: surface, description: '{{ doc("surface") }}'}
      - name: bin_start
        description: The lower end of a band 0.05 wide, from 0.5 to 0.95. The last band includes 1.
      - name: matches
        description: The number of matches in the band.
      - name: mean_forecast
        description: The mean probability given to the favourite.
      - name: win_rate
        description: The share of the matches that the favourite won.

  - name: analytics_runs
    description: One row per run that trained or tested models.
    data_tests:
      - has_key:
          arguments: {columns: [run_id]}
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - name: command
        description: The kind of run, such as `backtest`.
      - {name: split, description: '{{ doc("split") }}'}
      - name: started_at
        description: When the run started, in UTC.
      - {name: feature_version, description: '{{ doc("feature_version") }}'}
      - name: settings
        description: The run's settings, as JSON.
      - name: is_simulated
        description: Whether the warehouse holds simulated files, as the demo does.

  - name: analytics_gate_results
    description: One row per expectation and time that it was checked.
    data_tests:
      - satisfies:
          name: gate_results_state_a_verdict
          arguments:
            conditions:
              - expectation is not null
              - success is not null
    columns:
      - name: checked_at
        description: When the check ran, in UTC.
      - name: table_name
        description: The table that was checked.
      - name: column_name
        description: The column that was checked.
      - name: expectation
        description: What was expected, in words.
      - name: success
        description: Whether the expectation held.
      - name: observed
        description: What was found.

  - name: analytics_rejected_rows
    description: One row per source row or cell that was set aside, and reason.
    columns:
      - {name: file, description: '{{ doc("file") }}'}
      - {name: line, description: '{{ doc("line") }}'}
      - name: reason
        description: Why it was set aside.
      - name: extent
        description: >-
          `row` if the whole row is unused, `cell` if only a value of it is.
      - {name: source, description: '{{ doc("source") }}'}
      - name: layout
        description: The file's layout, which names the `raw` table that holds it.

  - name: analytics_match_sources
    description: One row per source row that belongs to a match.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: source, description: '{{ doc("source") }}'}
      - {name: file, description: '{{ doc("file") }}'}
      - {name: line, description: '{{ doc("line") }}'}
      - name: role
        description: >-
          `new` for the row that the match is taken from, `linked` for another source's row, `duplicate` for an unused
          copy.

  - name: analytics_player_sources
    description: One row per player of each source, with the person that they were found to be.
    data_tests:
      - has_as_many_rows:
          arguments: {as_model: ref('player_identities')}
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: source, description: '{{ doc("source") }}'}
      - name: source_player_id
        description: The player as this source knows them. An overrides file uses these ids.
      - name: source_name
        description: The commonest spelling of the name in this source.
      - name: match_count
        description: The number of this source's rows that name the player.
      - name: first_date
        description: The earliest date of those rows.
      - name: last_date
        description: The latest date of those rows.
      - name: joined_by
        description: >-
          What joined this id to another: `matches`, `biography`, `same name and birth date` or `overrides file`. Null
          if nothing did.
