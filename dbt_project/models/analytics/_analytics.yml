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
      - {name: match_id, data_type: varchar, description: '{{ doc("match_id") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: season, data_type: smallint, description: '{{ doc("season") }}'}
      - {name: match_date, data_type: date, description: '{{ doc("match_date") }}'}
      - {name: is_date_estimated, data_type: boolean, description: '{{ doc("is_date_estimated") }}'}
      - {name: event_id, data_type: varchar, description: '{{ doc("event_id") }}'}
      - {name: tournament, data_type: varchar, description: '{{ doc("tournament") }}'}
      - {name: level, data_type: varchar, description: '{{ doc("level") }}'}
      - {name: is_qualifying, data_type: boolean, description: '{{ doc("is_qualifying") }}'}
      - {name: surface, data_type: varchar, description: '{{ doc("surface") }}'}
      - {name: round, data_type: varchar, description: '{{ doc("round") }}'}
      - {name: best_of, data_type: tinyint, description: '{{ doc("best_of") }}'}
      - {name: player1_id, data_type: varchar, description: '{{ doc("side_id") }}'}
      - {name: player2_id, data_type: varchar, description: '{{ doc("side_id") }}'}
      - {name: player1_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: player2_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: player1_rank, data_type: integer, description: '{{ doc("side_rank") }}'}
      - {name: player2_rank, data_type: integer, description: '{{ doc("side_rank") }}'}
      - {name: status, data_type: varchar, description: '{{ doc("status") }}'}
      - {name: player1_won, data_type: boolean, description: '{{ doc("player1_won") }}'}
      - {name: score, data_type: varchar, description: '{{ doc("score") }}'}
      - {name: minutes, data_type: smallint, description: '{{ doc("minutes") }}'}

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
      - {name: player_id, data_type: varchar, description: '{{ doc("player_id") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: player_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: birth_date, data_type: date, description: '{{ doc("birth_date") }}'}
      - {name: hand, data_type: varchar, description: '{{ doc("hand") }}'}
      - {name: country, data_type: varchar, description: '{{ doc("country") }}'}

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
      - {name: match_id, data_type: varchar, description: '{{ doc("match_id") }}'}
      - {name: bookmaker, data_type: varchar, description: '{{ doc("bookmaker") }}'}
      - {name: quote, data_type: varchar, description: '{{ doc("quote") }}'}
      - {name: player1_odds, data_type: double, description: '{{ doc("side_odds") }}'}
      - {name: player2_odds, data_type: double, description: '{{ doc("side_odds") }}'}
      - {name: p_player1, data_type: double, description: "The probability that player 1 wins, from these odds with the margin scaled away."}
      - {name: p_player1_power, data_type: double, description: "The same by the power method, which takes more of the margin off the longshot."}
      - {name: p_player1_shin, data_type: double, description: The same by Shin's method.}

  - name: analytics_predictions
    description: >-
      One row per run, model, split and match: every forecast ever made, with its match as it is now known. The match's
      columns are null if it is no longer loaded.
    columns: &prediction_columns
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: model, data_type: varchar, description: '{{ doc("model") }}'}
      - {name: split, data_type: varchar, description: '{{ doc("split") }}'}
      - {name: fold, data_type: varchar, description: The part of the split in which the match was a test match.}
      - {name: p_player1, data_type: double, description: "The forecast probability that player 1, as listed here, wins."}
      - {name: predicted_at, data_type: timestamp, description: "When the forecast was made, in UTC."}
      - {name: trained_through, data_type: date, description: The last day of the results that the model was trained on.}
      - {name: feature_version, data_type: varchar, description: '{{ doc("feature_version") }}'}
      - {name: snapshot_id, data_type: varchar, description: The snapshot of features that the model was trained and tested on.}
      - {name: match_id, data_type: varchar, description: '{{ doc("match_id") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: season, data_type: smallint, description: '{{ doc("season") }}'}
      - {name: match_date, data_type: date, description: '{{ doc("match_date") }}'}
      - {name: is_date_estimated, data_type: boolean, description: '{{ doc("is_date_estimated") }}'}
      - {name: event_id, data_type: varchar, description: '{{ doc("event_id") }}'}
      - {name: tournament, data_type: varchar, description: '{{ doc("tournament") }}'}
      - {name: level, data_type: varchar, description: '{{ doc("level") }}'}
      - {name: is_qualifying, data_type: boolean, description: '{{ doc("is_qualifying") }}'}
      - {name: surface, data_type: varchar, description: '{{ doc("surface") }}'}
      - {name: round, data_type: varchar, description: '{{ doc("round") }}'}
      - {name: best_of, data_type: tinyint, description: '{{ doc("best_of") }}'}
      - {name: player1_id, data_type: varchar, description: '{{ doc("side_id") }}'}
      - {name: player2_id, data_type: varchar, description: '{{ doc("side_id") }}'}
      - {name: player1_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: player2_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: player1_rank, data_type: integer, description: '{{ doc("side_rank") }}'}
      - {name: player2_rank, data_type: integer, description: '{{ doc("side_rank") }}'}
      - {name: status, data_type: varchar, description: '{{ doc("status") }}'}
      - {name: player1_won, data_type: boolean, description: '{{ doc("player1_won") }}'}
      - {name: score, data_type: varchar, description: '{{ doc("score") }}'}
      - {name: minutes, data_type: smallint, description: '{{ doc("minutes") }}'}
      - name: is_late
        data_type: boolean
        description: >-
          Whether a fixture's forecast was stored after its result had been loaded, or after its start time or day. Such a
          forecast is kept, and counts nowhere.
      - {name: is_outside, data_type: boolean, description: '{{ doc("is_outside") }}'}

  - name: analytics_latest_predictions
    description: >-
      One row per model, split and match: the forecast of the newest run that covers it, unless that was late.
    columns: *prediction_columns

  - name: analytics_leaderboard
    description: >-
      One row per backtest run, tour, slice and model, measured on the matches that all the run's compared models cover.
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: split, data_type: varchar, description: '{{ doc("split") }}'}
      - name: trains_on_future
        data_type: boolean
        description: Whether the models also learnt from later matches. Such scores compare with no other split's.
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: slice_by, data_type: varchar, description: '{{ doc("slice_by") }}'}
      - {name: slice, data_type: varchar, description: '{{ doc("slice") }}'}
      - {name: model, data_type: varchar, description: '{{ doc("model") }}'}
      - {name: matches, data_type: integer, description: The number of matches measured.}
      - {name: log_loss, data_type: double, description: The mean of -ln(probability given to the winner). Lower is better.}
      - {name: brier, data_type: double, description: The mean squared error of the probabilities. Lower is better.}
      - {name: accuracy, data_type: double, description: The share of matches that the model's favourite won. A forecast of one half is half right.}
      - name: calibration_slope
        data_type: double
        description: >-
          The factor on the log-odds that fits the results best: below 1, the forecasts are too bold. Null if there is
          none.
      - name: gap_to_market
        data_type: double
        description: >-
          The model's log-loss minus that of the average odds, on the matches with such odds. Negative is better; null
          without any.
      - {name: gap_to_market_low, data_type: double, description: The lower end of the 95% paired bootstrap interval of `gap_to_market`.}
      - {name: gap_to_market_high, data_type: double, description: The upper end of the 95% paired bootstrap interval of `gap_to_market`.}
      - name: gap_to_pinnacle
        data_type: double
        description: >-
          The model's log-loss minus that of Pinnacle's odds, on the matches with such odds. Negative is better; null
          without any.
      - {name: gap_to_pinnacle_low, data_type: double, description: The lower end of the 95% paired bootstrap interval of `gap_to_pinnacle`.}
      - {name: gap_to_pinnacle_high, data_type: double, description: The upper end of the 95% paired bootstrap interval of `gap_to_pinnacle`.}
      - {name: is_latest, data_type: boolean, description: "Whether this is the newest backtest, or write-back, with this split."}
      - {name: is_outside, data_type: boolean, description: '{{ doc("is_outside") }}'}
      - name: is_in_sample
        data_type: boolean
        description: >-
          Whether the model reads the skill filter, and the slice has seasons that its constants were fitted on.

  - name: analytics_comparisons
    description: >-
      One row per backtest run, tour, slice, model and reference: the paired gap in log-loss.
    data_tests:
      - has_key:
          arguments: {columns: [run_id, tour, slice_by, slice, model, reference]}
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: slice_by, data_type: varchar, description: '{{ doc("slice_by") }}'}
      - {name: slice, data_type: varchar, description: '{{ doc("slice") }}'}
      - {name: model, data_type: varchar, description: '{{ doc("model") }}'}
      - {name: reference, data_type: varchar, description: "The forecast that the model is compared with, such as `market` or `pinnacle`."}
      - {name: matches, data_type: integer, description: The number of matches that both cover.}
      - {name: gap, data_type: double, description: The model's log-loss minus the reference's. Negative is better.}
      - {name: gap_low, data_type: double, description: The lower end of the gap's 95% paired bootstrap interval.}
      - {name: gap_high, data_type: double, description: The upper end of the gap's 95% paired bootstrap interval.}

  - name: analytics_calibration
    description: >-
      One row per model, split, tour, surface and band of forecasts, over the latest forecasts of completed matches.
      Each match counts from the side of the model's favourite, which is player 1 at exactly one half.
    columns:
      - {name: model, data_type: varchar, description: '{{ doc("model") }}'}
      - {name: split, data_type: varchar, description: '{{ doc("split") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: surface, data_type: varchar, description: '{{ doc("surface") }}'}
      - {name: bin_start, data_type: double, description: "The lower end of a band 0.05 wide, from 0.5 to 0.95. The last band includes 1."}
      - {name: matches, data_type: bigint, description: The number of matches in the band.}
      - {name: mean_forecast, data_type: double, description: The mean probability given to the favourite.}
      - {name: win_rate, data_type: double, description: The share of the matches that the favourite won.}
      - {name: is_outside, data_type: boolean, description: '{{ doc("is_outside") }}'}

  - name: analytics_runs
    description: One row per run that trained or tested models.
    data_tests:
      - has_key:
          arguments: {columns: [run_id]}
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: command, data_type: varchar, description: "The kind of run, such as `backtest`."}
      - {name: split, data_type: varchar, description: '{{ doc("split") }}'}
      - {name: started_at, data_type: timestamp, description: "When the run started, in UTC."}
      - {name: feature_version, data_type: varchar, description: '{{ doc("feature_version") }}'}
      - {name: settings, data_type: varchar, description: "The run's settings, as JSON."}
      - {name: is_simulated, data_type: boolean, description: "Whether the warehouse holds simulated files, as the demo does."}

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
      - {name: checked_at, data_type: timestamp, description: "When the check ran, in UTC."}
      - {name: table_name, data_type: varchar, description: The table that was checked.}
      - {name: column_name, data_type: varchar, description: The column that was checked.}
      - {name: expectation, data_type: varchar, description: "What was expected, in words."}
      - {name: success, data_type: boolean, description: Whether the expectation held.}
      - {name: observed, data_type: varchar, description: What was found.}

  - name: analytics_rejected_rows
    description: One row per source row or cell that was set aside, and reason.
    columns:
      - {name: file, data_type: varchar, description: '{{ doc("file") }}'}
      - {name: line, data_type: integer, description: '{{ doc("line") }}'}
      - {name: reason, data_type: varchar, description: Why it was set aside.}
      - name: extent
        data_type: varchar
        description: >-
          `row` if the whole row is unused, `cell` if only a value of it is.
      - {name: source, data_type: varchar, description: '{{ doc("source") }}'}
      - {name: layout, data_type: varchar, description: "The file's layout, which names the `raw` table that holds it."}

  - name: analytics_match_sources
    description: One row per source row that belongs to a match.
    columns:
      - {name: match_id, data_type: varchar, description: '{{ doc("match_id") }}'}
      - {name: source, data_type: varchar, description: '{{ doc("source") }}'}
      - {name: file, data_type: varchar, description: '{{ doc("file") }}'}
      - {name: line, data_type: integer, description: '{{ doc("line") }}'}
      - name: role
        data_type: varchar
        description: >-
          `new` for the row that the match is taken from, `linked` for another source's row, `duplicate` for an unused
          copy.

  - name: analytics_player_sources
    description: One row per player of each source, with the person that they were found to be.
    data_tests:
      - has_as_many_rows:
          arguments: {as_model: ref('player_identities')}
    columns:
      - {name: player_id, data_type: varchar, description: '{{ doc("player_id") }}'}
      - {name: source, data_type: varchar, description: '{{ doc("source") }}'}
      - {name: source_player_id, data_type: varchar, description: The player as this source knows them. An overrides file uses these ids.}
      - {name: source_name, data_type: varchar, description: The commonest spelling of the name in this source.}
      - {name: match_count, data_type: hugeint, description: The number of this source's rows that name the player.}
      - {name: first_date, data_type: date, description: The earliest date of those rows.}
      - {name: last_date, data_type: date, description: The latest date of those rows.}
      - name: joined_by
        data_type: varchar
        description: >-
          What joined this id to another: `matches`, `biography`, `same name and birth date` or `overrides file`. Null
          if nothing did.
