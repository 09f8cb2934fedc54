models:
  - name: skill_features
    description: >-
      One row per match: each player's last state in the skill filters, carried forward to the match's day and court. A
      newcomer starts by rank.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: log_odds_diff
        description: >-
          The skill filter's own forecast, as player 1's log-odds. It is shrunk by both players' uncertainty, and
          stretched for best of five.
      - {name: informed_log_odds_diff, description: The same from the filter that also observes earlier matches' prices.}
      - name: player1_skill
        description: >-
          Skill on this court, in log-odds: lasting skill, form and the court's offsets.
      - name: player2_skill
        description: >-
          Skill on this court, in log-odds: lasting skill, form and the court's offsets.
      - {name: player1_skill_sd, description: The standard deviation of `skill`.}
      - {name: player2_skill_sd, description: The standard deviation of `skill`.}
      - {name: player1_form, description: The part of skill that fades within weeks.}
      - {name: player2_form, description: The part of skill that fades within weeks.}
      - {name: player1_court_offset, description: "The part of skill that is due to this surface, and to playing indoors."}
      - {name: player2_court_offset, description: "The part of skill that is due to this surface, and to playing indoors."}
      - {name: player1_informed_skill, description: The informed filter's `skill`.}
      - {name: player2_informed_skill, description: The informed filter's `skill`.}
      - {name: player1_informed_skill_sd, description: The informed filter's `skill_sd`.}
      - {name: player2_informed_skill_sd, description: The informed filter's `skill_sd`.}
      - {name: player1_informed_form, description: The informed filter's `form`.}
      - {name: player2_informed_form, description: The informed filter's `form`.}
      - {name: player1_serve_skill, description: "What the player adds to the share of points won on serve, on this surface."}
      - {name: player2_serve_skill, description: "What the player adds to the share of points won on serve, on this surface."}
      - {name: player1_return_skill, description: What the player takes from the opponent's share of points won on serve.}
      - {name: player2_return_skill, description: What the player takes from the opponent's share of points won on serve.}
      - {name: player1_serve_style, description: Serve skill less return skill.}
      - {name: player2_serve_style, description: Serve skill less return skill.}
      - {name: player1_last_surprise, description: The last result less the filter's forecast of it.}
      - {name: player2_last_surprise, description: The last result less the filter's forecast of it.}
      - {name: player1_lasting_surprise, description: "A moving average of `last_surprise`, over about 150 matches."}
      - {name: player2_lasting_surprise, description: "A moving average of `last_surprise`, over about 150 matches."}

  - name: venue_features
    description: >-
      One row per match and player: earlier matches at this venue and in this event. ITF events do not count.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: side, description: "1 for player 1, 2 for player 2."}
      - {name: log_venue_matches, description: ln(1 + matches at this venue).}
      - {name: venue_surprise, description: "Wins here beyond the skill filter's forecasts, over matches + 10."}
      - {name: event_matches, description: "Matches so far in this event, qualifying included."}
      - {name: event_games, description: Games played so far in this event.}
      - {name: event_margin, description: Games won less games lost so far in this event.}
      - {name: is_first_match, description: Whether this is the player's first match of the event.}

  - name: court_features
    description: One row per match.
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: court_speed
        description: >-
          How much more often than expected servers have won points at this venue and surface in the last 1,200 days.
