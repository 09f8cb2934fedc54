models:
  - name: analytics_draw_forecasts
    description: One row per run of `courtcast simulate`, player and round, with the chance of reaching that round.
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: tour, description: "atp, wta or other."}
      - {name: tournament, description: "The event's name, or `Unnamed draw`."}
      - {name: event_id, description: The past event that was replayed. Null for a draw from a file.}
      - {name: forecast_date, description: The forecast uses only what was known before this day.}
      - {name: surface, description: The surface that was assumed.}
      - {name: best_of, description: The number of sets that was assumed for every match.}
      - {name: position, description: "The player's place in the draw, from 1. Places 1 and 2 meet first."}
      - {name: player_id, description: The player. Null for a qualifier without a name.}
      - {name: player_name, description: "The player's name, or `Qualifier`."}
      - {name: round, description: "The round to reach, from the draw's second to `F`, or `title`."}
      - {name: places, description: "How many players reach the round, which its probabilities sum to."}
      - {name: probability, description: The chance of reaching the round.}
      - {name: has_reached, description: "In a replay, whether the player reached the round. Otherwise null."}
      - {name: model, description: The model that forecast the matches. Null if none was left to play.}
      - {name: trained_through, description: The day of the last result that the model learnt from.}
      - {name: snapshot_id, description: The rows that the model was fitted on.}
      - {name: simulations, description: How many sets of rating errors were drawn. Null for an exact forecast.}
      - {name: seed, description: The seed of those draws. Null for an exact forecast.}
      - {name: is_latest, description: "Whether this is the newest run for the tour, tournament and day."}
