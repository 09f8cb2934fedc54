models:
  - name: analytics_card_prices
    description: >-
      One row per stored row of a card that had prices, as decimal odds. Player 1 is that of `analytics.predictions`.
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: match_id, data_type: varchar, description: '{{ doc("match_id") }}'}
      - {name: priced_at, data_type: timestamp, description: "When the card was stored, in UTC."}
      - {name: starts_at, data_type: timestamp, description: "The card's start time in UTC, if it gave one with a zone."}
      - {name: is_late, data_type: boolean, description: Whether the card was stored too late to count.}
      - {name: bookmaker, data_type: varchar, description: As the card wrote it.}
      - {name: odds1, data_type: double, description: On player 1 to win.}
      - {name: handicap_odds1, data_type: double, description: On player 1 with the handicap.}
      - {name: odds2, data_type: double, description: On player 2 to win.}
      - {name: handicap_odds2, data_type: double, description: On player 2 against the handicap.}
      - {name: handicap, data_type: double, description: The games added to player 1's.}
      - {name: total, data_type: double, description: The line for the games in the match.}
      - {name: over_odds, data_type: double, description: On more games than that.}
      - {name: under_odds, data_type: double, description: On fewer.}

  - name: analytics_placed_bets
    description: One row per row of the loaded sheets of bets, settled by the results that are built.
    data_tests:
      - satisfies:
          name: a_placed_bet_loses_at_most_its_stake
          arguments:
            conditions:
              - coalesce(profit between -stake and stake * (odds - 1), true)
    columns:
      - {name: file, data_type: varchar, description: The sheet of bets.}
      - {name: line, data_type: integer, description: The bet's line in it.}
      - {name: bet_date, data_type: date, description: The sheet's date.}
      - {name: bookmaker, data_type: varchar, description: As the sheet wrote it.}
      - {name: market, data_type: varchar, description: "`winner`, `handicap`, `over` or `under`."}
      - {name: games_line, data_type: double, description: "The total, or the games added to the player's."}
      - {name: player_id, data_type: varchar, description: "The player who was backed; for a total, the first named."}
      - {name: player_name, data_type: varchar, description: '{{ doc("player_name") }}'}
      - {name: opponent_name, data_type: varchar, description: "The other player, if known."}
      - {name: odds, data_type: double, description: The decimal odds taken.}
      - {name: stake, data_type: double, description: The amount staked.}
      - {name: match_id, data_type: varchar, description: "The match, once its result is built."}
      - {name: match_date, data_type: date, description: '{{ doc("match_date") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: tournament, data_type: varchar, description: '{{ doc("tournament") }}'}
      - {name: score, data_type: varchar, description: From the winner's side.}
      - {name: outcome, data_type: varchar, description: "`won`, `lost`, `push`, `void`, `open`, or `unread` with a `fault`."}
      - {name: profit, data_type: double, description: "Winnings less the stake; null until it is settled."}
      - name: closing_line_value
        data_type: double
        description: For a bet on the winner, its odds times the fair closing probability, less 1.
      - {name: fault, data_type: varchar, description: Why the row could not be read.}
