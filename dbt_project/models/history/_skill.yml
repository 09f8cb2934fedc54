models:
  - name: filter_constants
    description: >-
      One row per tour, filter and constant: the user's own fit if there is one, else the shipped value.
    data_tests:
      - satisfies:
          name: filter_constants_are_finite
          arguments:
            conditions:
              - isfinite(value)
    columns:
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: is_informed, description: Whether it is for the filter that also observes prices.}
      - name: name
        description: >-
          The constant, or `fitted_through`: the last season that the fit has seen.
      - {name: value, description: Its value.}

  - name: coverage_history
    description: >-
      One row per tour and moment at which a result became known, with the gaps in the files so far, on the ITF circuit
      and above it. macros/gaps.sql says what a gap is.
    columns:
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: itf_busy_day, description: "The season day of the circuit's last result, if it was busy then; else null."}
      - {name: itf_missed_days, description: The days of all the circuit's gaps that have ended.}

  - name: skill_history
    description: >-
      One row per player and moment at which a result became known, with the skill filter's state after it. The state is there again as `informed_...`, for the filter that also observes each match's closing price once it is over.
    data_tests:
      - satisfies:
          name: skill_is_finite_and_uncertain
          arguments:
            conditions:
              - isfinite(lasting_skill + informed_lasting_skill)
              - least(hard_variance, informed_hard_variance) > 0
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - name: lasting_skill
        description: The part of skill that does not fade, in the filter's units, from the skill of rank 100.
      - {name: form, description: The part that fades within weeks.}
      - {name: hard_offset, description: What is added on hard courts.}
      - {name: clay_offset, description: What is added on clay courts.}
      - {name: grass_offset, description: What is added on grass courts.}
      - {name: indoor_offset, description: What is added on indoor courts.}
      - {name: hard_variance, description: "The variance of lasting skill, form and the hard offset together."}
      - {name: clay_variance, description: "The variance of lasting skill, form and the clay offset together."}
      - {name: grass_variance, description: "The variance of lasting skill, form and the grass offset together."}
      - {name: yearly_drift, description: "How lasting skill is expected to move in a year, at this age."}
      - {name: yearly_variance, description: How much its variance grows in a year.}
      - {name: surprise, description: The result (1 or 0) less the filter's forecast of it.}
      - {name: lasting_surprise, description: "A moving average of `surprise`, over about 150 matches."}
      - {name: log_rank, description: The log of the rank on the match's row.}

  - name: style_history
    description: >-
      One row per player and moment at which a match with serve counts became known. Style is serve skill less return
      skill, in shares of points, allowing for the opponents.
    data_tests:
      - satisfies:
          name: style_is_finite
          arguments:
            conditions:
              - isfinite(hard_style + clay_style + grass_style)
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: hard_style, description: The style on hard.}
      - {name: clay_style, description: The style on clay.}
      - {name: grass_style, description: The style on grass.}
      - name: serve_surprise
        description: Both players' shares of serve points won, less what their styles led one to expect.

  - name: court_history
    description: >-
      One row per venue, surface and moment. The window is the last 1,200 days, and includes the moment itself.
    data_tests:
      - satisfies:
          name: court_speed_is_a_share
          arguments:
            conditions:
              - abs(court_speed) < 1
    columns:
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: venue_key, description: '{{ doc("venue_key") }}'}
      - {name: surface, description: '{{ doc("rated_surface") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: court_speed, description: "How much more often servers won points here than expected, shrunk by 30 matches."}

  - name: venue_history
    description: >-
      One row per player, venue and moment, with totals up to and including it. ITF events are left out.
    data_tests:
      - satisfies:
          name: a_venue_has_had_a_match
          arguments:
            conditions:
              - least(event_matches, matches) >= 1
    columns:
      - {name: player_id, description: '{{ doc("player_id") }}'}
      - {name: venue_key, description: '{{ doc("venue_key") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}
      - {name: last_event_id, description: The event of the latest match here.}
      - {name: matches, description: Matches at the venue.}
      - {name: surprise, description: "The sum of their surprises, in thousandths."}
      - {name: event_matches, description: Matches in that event.}
      - {name: event_games_won, description: Games won in it.}
      - {name: event_games_lost, description: Games lost in it.}
