models:
  - name: fixture_rows
    description: >-
      No rows. It stands for the text cells of the fixtures, which `predict` swaps in.

  - name: offered_prices
    description: >-
      One row per match, bookmaker and quote that can be bet on, with the market's consensus on the match.

  - name: fair_prices
    description: >-
      One row per priced match, with player 1's chance by the market at each quote.

  - name: card_offers
    description: >-
      One row per stored card and played match, with the best of the card's prices, as `offered_prices` has them.

  - name: draw_rounds
    description: >-
      No rows. It stands for the round in which each fixture of a draw would be played, which `simulate` swaps in.

  - name: draw_wins
    description: >-
      No rows. It stands for the rounds that each player of a draw must win, and has no loaded result in.

  - name: draw_days
    description: >-
      One row per round of a draw, with its likely day.

  - name: draw_spine
    description: >-
      `fixture_spine`, with each fixture in its round and on that round's day.

  - name: draw_results
    description: >-
      One row per win that a later round presumes, in the columns of `player_results`.

  - name: market_forecasts
    description: >-
      One row per priced match, with what models are measured against: the average odds and Pinnacle's.

  - name: fixture_cells
    description: >-
      One row per fixture, with its cells parsed and the first fault among them.

  - name: fixture_players
    description: >-
      One row per fixture and side, with the player or a newcomer's name key.

  - name: fixture_spine
    description: >-
      One row per fixture with the columns of `match_spine`, taken from the event's current or last edition.

  - name: player_names
    description: >-
      One row per player and spelling in any source, with the span of the career.
    data_tests:
      - satisfies:
          name: a_career_ends_after_it_starts
          arguments:
            conditions:
              - coalesce(first_date <= last_date, true)

  - name: event_names
    description: >-
      One row per event and spelling of its name or place, with its surface and format.

  - name: fixture_results
    description: >-
      One row per stored fixture that has been played. The match is the same pair's within seven days that the forecast
      did not know of.

  - name: open_fixtures
    description: >-
      One row per stored fixture that has no result, in the columns of `analytics.matches`. It is `scheduled` until a
      week after its date, and then `lapsed`.
