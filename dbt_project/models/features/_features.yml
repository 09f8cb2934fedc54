models:
  - name: match_spine
    description: >-
      One row per match with what is known before it starts: who, where, when and at what price. Every feature is
      computed from it and the histories, so fixtures in its place get the same features.
    data_tests:
      - has_as_many_rows:
          arguments: {as_model: ref('matches')}
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: match_date, description: '{{ doc("match_date") }}'}
      - {name: played_order, description: '{{ doc("played_order") }}'}
      - {name: earliest_order, description: '{{ doc("earliest_order") }}'}
      - {name: event_id, description: '{{ doc("event_id") }}'}
      - {name: venue_key, description: '{{ doc("venue_key") }}'}
      - name: event_start_date
        description: The day on which the event starts.
      - {name: series, description: '{{ doc("series") }}'}
      - {name: is_indoor, description: '{{ doc("is_indoor") }}'}
      - {name: host_country, description: '{{ doc("host_country") }}'}
      - {name: is_qualifying, description: '{{ doc("is_qualifying") }}'}
      - {name: surface, description: '{{ doc("surface") }}'}
      - {name: round, description: '{{ doc("round") }}'}
      - {name: best_of, description: '{{ doc("best_of") }}'}
      - {name: player1_id, description: '{{ doc("side_id") }}'}
      - {name: player2_id, description: '{{ doc("side_id") }}'}
      - {name: player1_entry, description: '{{ doc("side_entry") }}'}
      - {name: player2_entry, description: '{{ doc("side_entry") }}'}
      - {name: player1_odds, description: '{{ doc("average_odds") }}'}
      - {name: player2_odds, description: '{{ doc("average_odds") }}'}
      - {name: player1_best_odds, description: '{{ doc("best_odds") }}'}
      - {name: player2_best_odds, description: '{{ doc("best_odds") }}'}
      - {name: player1_pinnacle_odds, description: '{{ doc("pinnacle_odds") }}'}
      - {name: player2_pinnacle_odds, description: '{{ doc("pinnacle_odds") }}'}

  - name: match_sides
    description: >-
      One row per match and player: `match_spine` from each side.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: side
        description: 1 for player 1, 2 for player 2.
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: match_date, description: '{{ doc("match_date") }}'}
      - {name: played_order, description: '{{ doc("played_order") }}'}
      - {name: earliest_order, description: '{{ doc("earliest_order") }}'}
      - {name: event_id, description: '{{ doc("event_id") }}'}
      - {name: venue_key, description: '{{ doc("venue_key") }}'}
      - name: event_start_date
        description: The day on which the event starts.
      - {name: host_country, description: '{{ doc("host_country") }}'}
      - {name: is_indoor, description: '{{ doc("is_indoor") }}'}
      - {name: surface, description: '{{ doc("rated_surface") }}'}
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - name: opponent_id
        description: The other player's id.
      - {name: entry, description: '{{ doc("side_entry") }}'}

  - name: setting_features
    description: >-
      One row per match: the event, the round and how the players got there.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: is_wta
        description: Whether the match is on the WTA tour.
      - {name: series, description: '{{ doc("series") }}'}
      - name: round_order
        description: >-
          Q1 to Q5 are 1 to 5, early round 6, group 7, R256 to R16 8 to 12, QF 13, SF 14, bronze 15, final 16.
      - {name: best_of, description: '{{ doc("best_of") }}'}
      - name: is_clay
        description: Whether the surface is clay.
      - name: is_grass
        description: Whether the surface is grass.
      - name: is_indoor
        description: Whether the event is indoors. Where no source says, only carpet is.
      - name: player1_is_qualifier
        description: &is_qualifier Whether the player entered as a qualifier or a lucky loser.
      - {name: player2_is_qualifier, description: *is_qualifier}
      - name: player1_is_wild_card
        description: &is_wild_card Whether the player entered with a wild card.
      - {name: player2_is_wild_card, description: *is_wild_card}

  - name: biography_features
    description: >-
      One row per match: ages, hands and home advantage. The age columns are null for both players unless both have been
      ranked, have a birth date and are between 12 and 60.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: player1_age
        description: &age Days from birth to the match / 365.25; null unless both players' ages are known.
      - {name: player2_age, description: *age}
      - name: player1_age_30
        description: &age_30 Buhamra's Age.30, abs(age - 30); null without an age.
      - {name: player2_age_30, description: *age_30}
      - name: player1_age_int
        description: &age_int Buhamra's Age.int, the distance from the age to the interval 28-32; null without an age.
      - {name: player2_age_int, description: *age_int}
      - name: player1_is_left_handed
        description: &is_left_handed >-
          Whether the player is left-handed; false until they have reached the rank `hand_known_from_rank` (200).
      - {name: player2_is_left_handed, description: *is_left_handed}
      - name: player1_is_home
        description: &is_home Whether the player's country is the host's; false if either is unknown.
      - {name: player2_is_home, description: *is_home}
      - name: home_advantage_diff
        description: >-
          Wilkens's home advantage: +1 if only player 1 is at home, -1 if only player 2 is, else 0.

  - name: head_to_head_features
    description: >-
      One row per match: the pair's meetings that were known strictly before it. Walkovers do not count.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: meetings
        description: The number of earlier meetings.
      - name: head_to_head_diff
        description: >-
          Player 1's (wins - losses) / (meetings + 1); 0 if they have not met. It stands in for Wilkens's head-to-head.
      - name: head_to_head_games_diff
        description: Player 1's (games won - games lost) / (games + 40) in those meetings; 0 if they have not met.
      - name: head_to_head_surprise_diff
        description: >-
          How much better player 1 did than the skill filter expected in their meetings, less player 2, over meetings +
          6.

  - name: market_features
    description: >-
      One row per match that has prices. In `match_features` these are null for the others.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: player1_odds, description: '{{ doc("average_odds") }}'}
      - {name: player2_odds, description: '{{ doc("average_odds") }}'}
      - name: player1_market_probability
        description: &market_probability >-
          1 / average odds, scaled so that the two players' add up to 1; null without prices.
      - {name: player2_market_probability, description: *market_probability}
      - name: player1_odds_spread
        description: &odds_spread Best odds minus average odds; null without both.
      - {name: player2_odds_spread, description: *odds_spread}
      - name: player1_shin_probability
        description: The probability from the average odds, with the margin removed by Shin's method.
      - name: player2_shin_probability
        description: The probability from the average odds, with the margin removed by Shin's method.
      - name: player1_power_probability
        description: The probability from the average odds, with the margin removed by the power method.
      - name: player2_power_probability
        description: The probability from the average odds, with the margin removed by the power method.
      - name: price_log_odds_diff
        description: >-
          Player 1's log-odds by Pinnacle's prices, or else the average ones, with the margin removed by the power
          method.
      - name: average_price_gap_diff
        description: The log-odds by the average prices, less `price_log_odds_diff`.
      - name: best_price_gap_diff
        description: The log-odds by the best prices, less `price_log_odds_diff`.

  - name: ranking_features
    description: One row per match and player, from their latest rank up to and including the day of the match.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: side
        description: 1 for player 1, 2 for player 2.
      - name: rank
        description: The latest rank; null if unranked or if it is more than 365 days old.
      - name: points
        description: The latest ranking points; null if not given or more than 365 days old.
      - name: log_rank
        description: ln(rank), with `unranked_rank` (2500) for a null rank.
      - name: log_points
        description: ln(1 + points), with 0 for null points.
      - name: log_best_rank
        description: ln(best rank so far), with `unranked_rank` (2500) for a player who was never ranked.
      - name: rank_momentum
        description: >-
          Wilkens's momentum: the daily mean of ln(rank) over the last 182 days, or since the first rank if that is
          later, minus the latest ln(rank). Positive for a rising player; 0 without a history.
      - name: rank_change
        description: ln(rank) 182 days ago minus the latest ln(rank); 0 if the history is shorter.

  - name: elo_features
    description: >-
      One row per match and player, from results known strictly before it. A newcomer has the starting rating, 1500.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: side
        description: 1 for player 1, 2 for player 2.
      - name: elo
        description: FiveThirtyEight's Elo over matches of every level, with K = 250 / (matches so far + 5)^0.4.
      - name: surface_elo
        description: >-
          The mean of `elo` and the Elo on this match's surface; `elo` alone if the surface is unknown or new to the
          player.
      - name: weighted_elo
        description: Elo with each update multiplied by the winner's share of the games.

  - name: form_features
    description: >-
      One row per match and player, from results known strictly before it. A window of N days starts at the same round N
      days earlier, and includes that moment. Walkovers do not count, carpet counts as hard, and no feature is null.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: side
        description: 1 for player 1, 2 for player 2.
      - name: log_career_matches
        description: ln(1 + matches so far).
      - name: recent_win_rate
        description: >-
          (wins + 1) / (matches + 2) over the last ten matches. Matches known together count as one of the ten.
      - name: year_win_rate
        description: >-
          (wins + 2) / (matches + 4) over the last 365 days.
      - name: year_game_share
        description: >-
          (games won + 20) / (games played + 40) over the last 365 days.
      - name: log_year_series
        description: >-
          ln((sum of series + 25) / (matches + 1)) over the last 365 days, with each match's series capped at 500, or at
          100 in qualifying.
      - name: matches_7_days
        description: Matches in the last 7 days.
      - name: matches_35_days
        description: Matches in the last 35 days.
      - name: matches_365_days
        description: Matches in the last 365 days.
      - name: games_7_days
        description: Games played in the last 7 days.
      - name: rest_days
        description: Days since the last match, at most 365; 365 for a newcomer.
      - name: log_rest_days
        description: ln(1 + rest_days).
      - name: has_last_retired
        description: Whether the player retired from their last match.
      - name: is_new_surface
        description: Whether the last match was on another surface; false for a newcomer.
      - name: last_round_games
        description: Games played in the last match if it was at this event, else 0.
      - name: serve_rate
        description: >-
          (serve points won + 200 * prior) / (serve points + 200) over the last 365 days. The prior is 0.55 in the WTA,
          else 0.61.
      - name: return_rate
        description: >-
          (return points won + 200 * prior) / (return points + 200) over the last 365 days. The prior is 0.43 in the
          WTA, else 0.37.
      - name: ace_rate
        description: >-
          (aces + 200 * prior) / (serve points + 200) over the last 365 days. The prior is 0.03 in the WTA, else 0.06.
      - name: double_fault_rate
        description: >-
          (double faults + 200 * prior) / (serve points + 200) over the last 365 days. The prior is 0.05 in the WTA,
          else 0.04.
      - name: is_on_best_surface
        description: >-
          Whether the player's win rate over the last 1,096 days is highest on this surface, ties included; false if
          they have not played on it in that time.
      - name: surface_edge
        description: >-
          (wins on this surface - matches on it * win rate on all surfaces) / (matches on it + 10) over the last 1,096
          days; 0 if the surface is unknown.
      - name: log_break_days
        description: >-
          ln(1 + days since the last match of over a week ago), at most a year. In an event's first week, the break
          before it.

  - name: match_features
    description: >-
      One row per match with every feature of the `*_features` groups, as floats (1 and 0 for true and false). A group
      with a `side` column gives `player1_x` and `player2_x` for its column `x`; other columns keep their names. A name
      that ends in `_diff` changes sign when the players are exchanged, and is null if either player's value is.
    data_tests:
      - has_key:
          arguments: {columns: [match_id]}
      - has_as_many_rows:
          arguments: {as_model: ref('match_spine')}
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: age_diff
        description: Player 1's `age` minus player 2's.
      - name: age_30_diff
        description: Player 1's `age_30` minus player 2's.
      - name: age_int_diff
        description: Player 1's `age_int` minus player 2's.
      - name: rank_diff
        description: Player 1's `rank` minus player 2's.
      - name: points_diff
        description: Player 1's `points` minus player 2's.
      - name: log_rank_diff
        description: Player 1's `log_rank` minus player 2's.
      - name: log_points_diff
        description: Player 1's `log_points` minus player 2's.
      - name: elo_diff
        description: Player 1's `elo` minus player 2's.
      - name: surface_elo_diff
        description: Player 1's `surface_elo` minus player 2's.
      - name: weighted_elo_diff
        description: Player 1's `weighted_elo` minus player 2's.
      - name: rank_momentum_diff
        description: Player 1's `rank_momentum` minus player 2's.
      - name: market_probability_diff
        description: Player 1's `market_probability` minus player 2's.
      - name: surface_advantage_diff
        description: >-
          Wilkens's surface advantage: player 1's `is_on_best_surface` minus player 2's, so +1, 0 or -1.
