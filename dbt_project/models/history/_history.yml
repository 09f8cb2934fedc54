models:
  - name: results
    description: One row per match that was played, by winner and loser. Walkovers are left out.
    data_tests:
      - satisfies:
          name: results_have_two_players_and_were_played
          arguments:
            conditions:
              - winner_id <> loser_id
              - status <> 'walkover'
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: match_date, description: '{{ doc("match_date") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: event_id, description: '{{ doc("event_id") }}'}
      - {name: venue_key, description: '{{ doc("venue_key") }}'}
      - {name: series, description: '{{ doc("series") }}'}
      - {name: is_qualifying, description: '{{ doc("is_qualifying") }}'}
      - {name: surface, description: '{{ doc("rated_surface") }}'}
      - {name: best_of, description: '{{ doc("best_of") }}'}
      - {name: status, description: '{{ doc("status") }}'}
      - {name: winner_id, description: '{{ doc("player_id") }}'}
      - {name: loser_id, description: '{{ doc("player_id") }}'}
      - {name: winner_games, description: &games Games won; null without a usable score.}
      - {name: loser_games, description: *games}
      - {name: winner_serve_points, description: &serve_points Points served; null without serve counts.}
      - {name: loser_serve_points, description: *serve_points}
      - {name: winner_serve_points_won, description: &serve_points_won Points won on serve; null without serve counts.}
      - {name: loser_serve_points_won, description: *serve_points_won}
      - {name: winner_aces, description: &aces Aces served; null if not given.}
      - {name: loser_aces, description: *aces}
      - {name: winner_double_faults, description: &double_faults Double faults served; null if not given.}
      - {name: loser_double_faults, description: *double_faults}
      - {name: minutes, description: '{{ doc("minutes") }}'}
      - {name: season, description: '{{ doc("season") }}'}
      - {name: host_country, description: '{{ doc("host_country") }}'}
      - {name: is_indoor, description: "Whether it was indoors. Carpet is, unless a source says otherwise."}
      - {name: winner_rank, description: '{{ doc("side_rank") }}'}
      - {name: loser_rank, description: '{{ doc("side_rank") }}'}
      - name: price_log_odds
        description: The winner's log-odds by the closing price, as in the feature `price_log_odds_diff`.

  - name: player_results
    description: >-
      One row per played match and player: `results` from each side.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: match_date, description: '{{ doc("match_date") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: event_id, description: '{{ doc("event_id") }}'}
      - {name: venue_key, description: '{{ doc("venue_key") }}'}
      - {name: series, description: '{{ doc("series") }}'}
      - {name: is_qualifying, description: '{{ doc("is_qualifying") }}'}
      - {name: surface, description: '{{ doc("rated_surface") }}'}
      - {name: best_of, description: '{{ doc("best_of") }}'}
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: opponent_id, description: The other player's id.}
      - {name: has_won, description: Whether the player won.}
      - {name: has_retired, description: Whether the player retired.}
      - {name: games_won, description: Games won; null without a usable score.}
      - {name: games_lost, description: Games lost; null without a usable score.}
      - {name: serve_points, description: Points served; null without serve counts.}
      - {name: serve_points_won, description: Points won on serve; null without serve counts.}
      - {name: return_points, description: Points that the opponent served; null without serve counts.}
      - {name: return_points_won, description: Points won on return; null without serve counts.}
      - {name: aces, description: Aces served; null if not given.}
      - {name: double_faults, description: Double faults served; null if not given.}
      - {name: minutes, description: '{{ doc("minutes") }}'}

  - name: rating_inputs
    description: One row per played match, as the numbers that the rating kernels read.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: winner_number, description: &number The player's `player_number`.}
      - {name: loser_number, description: *number}
      - {name: surface_number, description: "0 hard or carpet, 1 clay, 2 grass, -1 unknown."}
      - name: winner_game_share
        description: The winner's share of the games; 0.65 if the match was cut short or has no usable score.
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: season, description: '{{ doc("season") }}'}
      - {name: day_number, description: "The match's day, counted from 1800."}
      - {name: is_indoor, description: Whether it was indoors.}
      - {name: tier, description: "0 for ITF, 1 for Challengers and qualifying, 2 for the tour."}
      - {name: is_best_of_five, description: Whether it was best of five sets.}
      - {name: is_cut_short, description: Whether it ended in a retirement or a default.}
      - {name: home_lead, description: "1 if only the winner was at home, -1 if only the loser was."}
      - {name: winner_age, description: "Age in years, once `biography_history` has released the birth date."}
      - {name: loser_age, description: "Age in years, once `biography_history` has released the birth date."}
      - {name: winner_log_rank, description: The log of the rank on the match's row.}
      - {name: loser_log_rank, description: The log of the rank on the match's row.}
      - {name: winner_games, description: Games won.}
      - {name: loser_games, description: Games won.}
      - {name: winner_serve_points, description: Points served.}
      - {name: loser_serve_points, description: Points served.}
      - {name: winner_serve_points_won, description: Points won on serve.}
      - {name: loser_serve_points_won, description: Points won on serve.}
      - {name: price_log_odds, description: The winner's log-odds by the closing price.}

  - name: elo_history
    description: >-
      One row per player and moment at which a result of theirs became known, with the ratings after it. Matches known
      at the same moment all start from the ratings before it. The settings are in the variable `elo`.
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: elo, description: "FiveThirtyEight's Elo, over matches of every level."}
      - {name: weighted_elo, description: A separate Elo whose updates are multiplied by the winner's share of the games.}
      - {name: hard_elo, description: Elo on hard courts and carpet. It equals `elo` until the player's first match there.}
      - {name: clay_elo, description: Elo on clay. It equals `elo` until the player's first match there.}
      - {name: grass_elo, description: Elo on grass. It equals `elo` until the player's first match there.}

  - name: form_history
    description: >-
      One row per player and moment at which a result of theirs became known, with career totals up to and including it.
      Matches known at the same moment form one step, whose `last_` columns take the greatest value. Missing counts add
      0.
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: last_match_date, description: The day of the step's match.}
      - {name: last_event_id, description: The event of the step's match.}
      - {name: last_surface, description: The surface of the step's match.}
      - {name: has_last_retired, description: Whether the player retired in this step.}
      - {name: last_games, description: Games played in this step.}
      - {name: matches, description: Matches so far.}
      - {name: wins, description: Wins so far.}
      - {name: games_won, description: Games won so far.}
      - {name: games_lost, description: Games lost so far.}
      - {name: series, description: "The sum of the matches' `series` so far, each capped at 500, or at 100 in qualifying."}
      - {name: serve_points, description: Points served so far.}
      - {name: serve_points_won, description: Points won on serve so far.}
      - {name: return_points, description: Points received so far.}
      - {name: return_points_won, description: Points won on return so far.}
      - {name: aces, description: Aces so far.}
      - {name: double_faults, description: Double faults so far.}
      - {name: hard_matches, description: Matches on hard courts and carpet so far.}
      - {name: hard_wins, description: Wins on hard courts and carpet so far.}
      - {name: clay_matches, description: Matches on clay so far.}
      - {name: clay_wins, description: Wins on clay so far.}
      - {name: grass_matches, description: Matches on grass so far.}
      - {name: grass_wins, description: Wins on grass so far.}
      - {name: recent_wins, description: Wins in this step and the nine before it.}
      - {name: recent_matches, description: Matches in this step and the nine before it.}

  - name: rank_history
    description: >-
      One row per player and day in `rankings`, with running totals from their first row up to and including this one.
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: rank, description: The rank; null if unranked.}
      - {name: points, description: Ranking points; null if not given.}
      - {name: log_rank, description: ln(rank) in whole ten-thousandths. The variable `unranked_rank` stands in for a null rank.}
      - name: log_rank_days
        description: The sum of each earlier `log_rank` times the days for which it stood; 0 in the first row.
      - {name: first_known_order, description: The `known_order` of the player's first row.}
      - {name: best_rank, description: The best rank so far; null until the player is ranked.}

  - name: head_to_head_history
    description: >-
      One row per pair and moment at which a meeting became known, with totals up to and including it. A meeting without
      a usable score adds no games.
    data_tests:
      - satisfies:
          name: head_to_head_leads_fit_their_totals
          arguments:
            conditions:
              - first_id < second_id
              - abs(first_win_lead) <= meetings
              - abs(first_game_lead) <= games
    columns:
      - {name: first_id, description: The lower of the two player ids.}
      - {name: second_id, description: The higher of the two player ids.}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: meetings, description: Meetings so far.}
      - {name: first_win_lead, description: The first player's wins minus losses.}
      - {name: first_game_lead, description: The first player's games won minus games lost.}
      - {name: games, description: Games played between them.}
      - {name: first_surprise_lead, description: "The first player's surprises less the second's, in thousandths."}

  - name: biography_history
    description: >-
      One row per player and moment at which part of their biography may be used: the birth date from their first rank,
      the hand from the rank `hand_known_from_rank`. A player who was never ranked has no row.
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: is_first, description: Whether this is the player's first row.}
      - {name: birth_date, description: '{{ doc("birth_date") }}'}
      - {name: is_left_handed, description: Whether the player is left-handed; false until the hand may be used.}
