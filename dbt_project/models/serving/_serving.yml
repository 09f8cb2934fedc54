models:
  - name: fixture_rows
    description: >-
      No rows. It stands for the text cells of the fixtures, which `predict` swaps in.

  - name: offered_prices
    description: >-
      One row per match, bookmaker and quote that can be bet on, with the market's consensus on the match.

  - name: market_forecasts
    description: >-
      One row per priced match, with what models are measured against: the average odds and Pinnacle's.

  - name: fixture_cells
    description: >-
      One row per fixture, with its cells parsed and the first fault among them.

  - name: fixture_players
    description: >-
      One row per fixture and side. It has the player, a newcomer's name key, or a fault with suggestions.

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
      One row per event and spelling of its name or place.

  - name: fixture_results
    description: >-
      One row per stored fixture that has been played. The match is the same pair's within seven days that the forecast
      did not know of.

  - name: open_fixtures
    description: >-
      One row per stored fixture that has no result, in the columns of `analytics.matches`. It is `scheduled` until a
      week after its date, and then `lapsed`.
