sources:
  - name: raw
    description: Users' files as text, with file and line. Written by `courtcast ingest`; dbt only reads it.
    tables:
      - name: files
        description: "One row per loaded file or sheet: its layout, tour, hash, and how it was read."
        config: {loaded_at_field: loaded_at, freshness: &in_season {warn_after: {count: 60, period: day}}}
      - {name: unreadable_lines, description: Lines that could not be split into their file's columns.}
      - {name: sackmann_matches, description: Jeff Sackmann's match files of every level.}
      - {name: sackmann_players, description: Jeff Sackmann's player files.}
      - {name: sackmann_rankings, description: Jeff Sackmann's ranking files.}
      - {name: tml_matches, description: TennisMyLife's match files.}
      - {name: tml_players, description: TennisMyLife's player file.}
      - {name: valuebetennis_matches, description: Valuebetennis's match files.}
      - {name: tennis_data_matches, description: "tennis-data.co.uk workbooks; prices are in `other_cells`."}
      - {name: plain_matches, description: "Results in the plain layout; its rarer columns are in `other_cells`."}
      - {name: identity_overrides, description: Users' corrections of who is who.}
      - {name: placed_bets, description: The bets that the user placed.}
      - {name: outside_files, description: The files of the tables that the user has declared.}
      - {name: outside_rows, description: "Their rows, with the cells by column."}

  - name: store
    description: What courtcast keeps for good. dbt never drops it.
    tables:
      - {name: issued_match_ids, description: "Every match id handed out, so that later builds keep it."}
      - {name: issued_player_ids, description: "Every player id handed out, so that later builds keep it."}
      - {name: result_arrivals, description: When each recent result first reached the warehouse.}
      - {name: early_issues, description: "By when the match ids of a format 2 warehouse had arrived."}
      - {name: builds, description: One row per dbt run.}
      - {name: runs, description: "One row per backtest, training or forecast of fixtures."}
      - {name: predictions, description: Every forecast ever made. Rows are only added.}
      - {name: scores, description: Each backtest's measures by model and slice.}
      - {name: comparisons, description: Each backtest's paired gaps in log-loss.}
      - {name: gate_results, description: What each expectation found.}
      - name: feature_states
        description: The feature version and input files at each moment that a snapshot was taken.
        config: {loaded_at_field: taken_at, freshness: *in_season}
      - {name: feature_versions, description: Each version of the features that has passed the gate.}
      - {name: feature_rows, description: "Feature values, stored once for as long as they stay the same."}
      - {name: snapshots, description: The rows that each fold trained and was tested on.}
      - {name: study_results, description: "Published figures beside ours."}
      - {name: draw_forecasts, description: "Each player's chance of reaching each round of a draw."}
      - {name: importances, description: The permutation importance of each feature of an explained model.}
      - {name: models, description: Fitted models and their metadata.}
      - {name: fixtures, description: "Upcoming matches that were forecast, with the features that were served."}
      - {name: card_prices, description: The prices that those fixtures were given.}
      - {name: placed_bets, description: "The user's bets, with their players found."}
      - {name: plain_row_keys, description: What tells one row of the plain layout from another.}
      - {name: typed_rows, description: What the resolver made of each row of the plain layout.}
      - {name: filter_constants, description: "The skill filter's constants, where the user has refitted them."}
      - {name: health_checks, description: Freshness and drift at each retrain.}
      - {name: strategies, description: "Each betting strategy that was tried, and what it returned."}
      - {name: bets, description: Every bet of those strategies.}
      - {name: player_forecasts, description: "Forecasts of players' coming seasons."}

  - name: lineage
    description: Written by hooks during the build.
    tables:
      - {name: model_definitions, description: "Each model's compiled code, tags and built columns."}
      - {name: pure_functions, description: DuckDB's own functions whose value depends only on their arguments.}
