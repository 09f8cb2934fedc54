models:
  - name: matches
    description: One row per match, across all sources. Columns that reveal the result are tagged `outcome`.
    data_tests:
      - has_key:
          arguments: {columns: [match_id]}
      - satisfies:
          name: results_are_not_known_before_they_are_played
          arguments:
            conditions:
              - known_order >= played_order
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: season, description: '{{ doc("season") }}'}
      - {name: match_date, description: '{{ doc("match_date") }}'}
      - {name: is_date_estimated, description: '{{ doc("is_date_estimated") }}'}
      - {name: played_order, description: '{{ doc("played_order") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: event_id, description: '{{ doc("event_id") }}'}
      - {name: tournament, description: '{{ doc("tournament") }}'}
      - {name: level, description: '{{ doc("level") }}'}
      - {name: is_qualifying, description: '{{ doc("is_qualifying") }}'}
      - {name: surface, description: '{{ doc("surface") }}'}
      - {name: round, description: '{{ doc("round") }}'}
      - {name: best_of, description: '{{ doc("best_of") }}'}
      - {name: has_ranks, description: "Whether a source gives ranks for this match, so that a null rank means unranked."}
      - {name: player1_id, description: '{{ doc("side_id") }}'}
      - {name: player2_id, description: '{{ doc("side_id") }}'}
      - {name: player1_name, description: '{{ doc("player_name") }}'}
      - {name: player2_name, description: '{{ doc("player_name") }}'}
      - {name: player1_entry, description: '{{ doc("side_entry") }}'}
      - {name: player2_entry, description: '{{ doc("side_entry") }}'}
      - {name: player1_rank, description: '{{ doc("side_rank") }}'}
      - {name: player2_rank, description: '{{ doc("side_rank") }}'}
      - name: player1_points
        description: &points The player's ranking points as the match's source gives them; null if not given.
      - {name: player2_points, description: *points}
      - name: player1_games
        description: &games Games won, a match tie-break counting as one; null without a usable score.
        config: {tags: [outcome]}
      - name: player2_games
        description: *games
        config: {tags: [outcome]}
      - name: status
        description: '{{ doc("status") }}'
        config: {tags: [outcome]}
      - name: player1_won
        description: '{{ doc("player1_won") }}'
        config: {tags: [outcome]}
      - name: score
        description: '{{ doc("score") }}'
        config: {tags: [outcome]}
      - name: minutes
        description: '{{ doc("minutes") }}'
        config: {tags: [outcome]}

  - name: match_labels
    description: >-
      One row per match, with what a snapshot selects its rows by. No feature may read it.

  - name: day_hashes
    description: >-
      One row per day, with a hash of all that the core tables hold for it. A refresh starts where it changed.

  - name: players
    description: >-
      One row per person with a match. Each detail comes from the best source that has it, full names first. The tag
      `hindsight` marks details that were filled in later, mostly for players who became good.
    data_tests:
      - has_key:
          arguments: {columns: [player_id]}
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - name: player_number
        description: The player's position from 0 in order of debut, for the rating kernels. It can change between builds.
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: player_name, description: '{{ doc("player_name") }}'}
      - {name: short_key, description: "First initial and last word of the surname, in lower case without accents."}
      - name: birth_date
        description: '{{ doc("birth_date") }}'
        config: {tags: [hindsight]}
      - name: hand
        description: '{{ doc("hand") }}'
        config: {tags: [hindsight]}
      - {name: country, description: '{{ doc("country") }}'}

  - name: events
    description: One row per edition of a tournament, across all sources.
    data_tests:
      - has_key:
          arguments: {columns: [event_id]}
    columns:
      - {name: event_id, description: '{{ doc("event_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: tournament, description: '{{ doc("tournament") }}'}
      - {name: venue_key, description: '{{ doc("venue_key") }}'}
      - name: start_date
        description: The median of the start dates that its matches give, unless their real days are far from it.
      - {name: is_date_borrowed, description: Whether the date may be that of an earlier event in the same town.}
      - name: is_calendar_season
        description: Whether its matches take their season from their own day, as those of a plain file do.
      - {name: level, description: '{{ doc("level") }}'}
      - {name: series, description: '{{ doc("series") }}'}
      - {name: is_indoor, description: '{{ doc("is_indoor") }}'}
      - {name: host_country, description: '{{ doc("host_country") }}'}

  - name: odds
    description: >-
      One row per match, bookmaker and quote that passed the price checks. The best source wins, then the shorter
      prices.
    data_tests:
      - has_key:
          arguments: {columns: [match_id, bookmaker, quote]}
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: bookmaker, description: '{{ doc("bookmaker") }}'}
      - {name: quote, description: '{{ doc("quote") }}'}
      - {name: player1_odds, description: '{{ doc("side_odds") }}'}
      - {name: player2_odds, description: '{{ doc("side_odds") }}'}

  - name: market_prices
    description: >-
      One row per match with odds: its closing prices, or its opening ones if it has no closing price.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: player1_odds, description: '{{ doc("average_odds") }}'}
      - {name: player2_odds, description: '{{ doc("average_odds") }}'}
      - {name: player1_best_odds, description: '{{ doc("best_odds") }}'}
      - {name: player2_best_odds, description: '{{ doc("best_odds") }}'}
      - {name: player1_pinnacle_odds, description: '{{ doc("pinnacle_odds") }}'}
      - {name: player2_pinnacle_odds, description: '{{ doc("pinnacle_odds") }}'}

  - name: rankings
    description: >-
      One row per player and day on which a match or a ranking list gives their rank. The day's earliest round speaks
      for the day, and a list only if there is no match. Ties go to the better rank.
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: ranking_date, description: The day of the match or of the list.}
      - {name: known_order, description: "The start of that day on the clock, so that the day's matches see the row."}
      - {name: rank, description: The rank; null if unranked.}
      - {name: points, description: Ranking points; null if not given.}

  - name: serve_statistics
    description: One row per match with possible serve counts, from the best source that agrees on the winner.
    data_tests:
      - has_key:
          arguments: {columns: [match_id]}
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: winner_aces
        description: &aces Aces served; null if not given.
        config: {tags: [outcome]}
      - name: loser_aces
        description: *aces
        config: {tags: [outcome]}
      - name: winner_double_faults
        description: &double_faults Double faults served; null if not given.
        config: {tags: [outcome]}
      - name: loser_double_faults
        description: *double_faults
        config: {tags: [outcome]}
      - name: winner_serve_points
        description: &serve_points Points served.
        config: {tags: [outcome]}
      - name: loser_serve_points
        description: *serve_points
        config: {tags: [outcome]}
      - name: winner_first_serves_in
        description: &first_serves_in First serves that went in.
        config: {tags: [outcome]}
      - name: loser_first_serves_in
        description: *first_serves_in
        config: {tags: [outcome]}
      - name: winner_first_serves_won
        description: &first_serves_won Points won on first serve.
        config: {tags: [outcome]}
      - name: loser_first_serves_won
        description: *first_serves_won
        config: {tags: [outcome]}
      - name: winner_second_serves_won
        description: &second_serves_won Points won on second serve.
        config: {tags: [outcome]}
      - name: loser_second_serves_won
        description: *second_serves_won
        config: {tags: [outcome]}
      - name: winner_service_games
        description: &service_games Games served; null if zero or not given.
        config: {tags: [outcome]}
      - name: loser_service_games
        description: *service_games
        config: {tags: [outcome]}
      - name: winner_break_points_saved
        description: &break_points_saved Break points saved; null if not given.
        config: {tags: [outcome]}
      - name: loser_break_points_saved
        description: *break_points_saved
        config: {tags: [outcome]}
      - name: winner_break_points_faced
        description: &break_points_faced Break points faced; null if not given.
        config: {tags: [outcome]}
      - name: loser_break_points_faced
        description: *break_points_faced
        config: {tags: [outcome]}
      - name: winner_serve_points_won
        description: &serve_points_won Points won on either serve.
        config: {tags: [outcome]}
      - name: loser_serve_points_won
        description: *serve_points_won
        config: {tags: [outcome]}
