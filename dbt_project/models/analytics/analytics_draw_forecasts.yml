models:
  - name: analytics_draw_forecasts
    description: One row per run of `courtcast simulate`, player and round, with the chance of reaching that round.
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: tour, data_type: varchar, description: "atp, wta or other."}
      - {name: tournament, data_type: varchar, description: "The event's name, or `Unnamed draw`."}
      - {name: event_id, data_type: varchar, description: The past event that was replayed. Null for a draw from a file.}
      - {name: forecast_date, data_type: date, description: The forecast uses only what was known before this day.}
      - {name: surface, data_type: varchar, description: The surface that was assumed.}
      - {name: best_of, data_type: tinyint, description: The number of sets that was assumed for every match.}
      - {name: position, data_type: smallint, description: "The player's place in the draw, from 1. Places 1 and 2 meet first."}
      - {name: player_id, data_type: varchar, description: The player. Null for a qualifier without a name.}
      - {name: player_name, data_type: varchar, description: "The player's name, or `Qualifier`."}
      - {name: round, data_type: varchar, description: "The round to reach, from the draw's second to `F`, or `title`."}
      - {name: places, data_type: smallint, description: "How many players reach the round, which its probabilities sum to."}
      - {name: probability, data_type: double, description: The chance of reaching the round.}
      - {name: has_reached, data_type: boolean, description: "In a replay, whether the player reached the round. Otherwise null."}
      - {name: model, data_type: varchar, description: The model that forecast the matches. Null if none was left to play.}
      - {name: trained_through, data_type: date, description: The day of the last result that the model learnt from.}
      - {name: snapshot_id, data_type: varchar, description: The rows that the model was fitted on.}
      - {name: simulations, data_type: integer, description: How many sets of rating errors were drawn. Null for an exact forecast.}
      - {name: seed, data_type: bigint, description: The seed of those draws. Null for an exact forecast.}
      - {name: is_latest, data_type: boolean, description: "Whether this is the newest run for the tour, tournament and day."}
