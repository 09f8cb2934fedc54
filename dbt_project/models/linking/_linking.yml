models:
  - name: written_rows
    description: One row per row of every match file, in common columns and with its ids as written.
    data_tests:
      - has_key:
          arguments: {columns: [row_id]}
    columns:
      - name: row_id
        description: >-
          The source row: its file and line in one number. It depends on the order of loading.
      - {name: fault, description: Why the row cannot be a match; null if it can.}

  - name: misfiled_players
    description: >-
      One row per source row that has a player under another's id, with the right id for each side that needs one.
    data_tests:
      - has_key:
          arguments: {columns: [row_id]}

  - name: misfiled_draws
    description: >-
      One row per source row that is under another event's id, or is qualifying under a main-draw round's name, with
      the right event or round.
    data_tests:
      - has_key:
          arguments: {columns: [row_id]}

  - name: source_rows
    description: One row per row of every match file, with misfiled players, events and rounds put right.

  - name: written_rounds
    description: One row per source, tour, event and round label, with what its rows say.

  - name: written_events
    description: One row per event of each source, with its level and what its date is worth.
    columns:
      - {name: famous_name, description: "Our name for a Slam, a year-end championship or a team cup; null for any other event."}
      - {name: shares_its_date, description: Whether another Challenger in the same town has the same date.}

  - name: borrowed_dates
    description: One row per event whose date may be that of an earlier event in the same town.

  - name: scores
    description: >-
      One row per distinct score text, read into sets and games. A match tie-break counts as one game. Games are null
      where no set can be read.
    columns:
      - {name: score, description: '{{ doc("score") }}'}
      - {name: marker, description: "The ending that the text names, such as `retired`; null if it names none."}
      - {name: is_finished, description: Whether the sets make a complete win for the side written first.}
      - {name: clean_score, description: The text without stray brackets; null if a spreadsheet has made a date of it.}
      - name: winner_games_to_come
        description: The games that the side written first still needs to win an unfinished last set.
      - {name: game_lead, description: "That side's lead in games, over the sets that had no tie-break."}

  - name: source_rounds
    description: >-
      One row per source, tour, event and round label, with the round, level, surface and best-of in our words.
    data_tests:
      - satisfies:
          name: source_rounds_are_named_and_ordered
          arguments:
            conditions:
              - round_order is not null
              - level is not null
              - best_of in (3, 5)
    columns:
      - {name: source_event_id, description: The event's id within its source and tour.}
      - {name: round, description: '{{ doc("round") }}'}

  - name: source_matches
    description: >-
      One row per usable source row, with its dates. Of a source's copies of one match, the newest file's is kept.
    data_tests:
      - has_key:
          arguments: {columns: [row_id]}
    columns:
      - name: row_id
        description: >-
          The source row: its file and line in one number. It depends on the order of loading.
      - {name: candidate_match_id, description: The id that the match gets if this row is the first to describe it.}
      - {name: duplicate_of, description: The row that is kept in place of this one; null if this one is kept.}

  - name: unusable_rows
    description: One row per line that could not be read, or that cannot be a match or is set aside, with the reason.
    data_tests:
      - has_key:
          arguments: {columns: [row_id]}
    columns:
      - name: row_id
        description: >-
          The source row: its file and line in one number. It depends on the order of loading.

  - name: source_players
    description: One row per player of each source, with the commonest spelling, its parts and the biography.
    data_tests:
      - has_key:
          arguments: {columns: [source_player_id]}
    columns:
      - {name: source_player_id, description: "The player as one source knows them, such as `atp-104925`."}

  - name: name_links
    description: One row per source row and better source in which names and results find the same match.
    data_tests:
      - satisfies:
          name: name_links_lead_to_a_better_source
          arguments:
            conditions:
              - earlier_source_rank < source_rank
    columns:
      - name: row_id
        description: >-
          The source row: its file and line in one number. It depends on the order of loading.
      - {name: earlier_row_id, description: The better source's row.}

  - name: match_links
    description: One row per source row whose match a better source also has.
    data_tests:
      - has_key:
          arguments: {columns: [row_id]}
    columns:
      - name: row_id
        description: >-
          The source row: its file and line in one number. It depends on the order of loading.
      - {name: anchor_row_id, description: The row of the best source that has the match.}
      - {name: is_reversed, description: Whether the two rows name different winners.}

  - name: match_rows
    description: One row per usable source row, with the match that it belongs to.
    data_tests:
      - has_key:
          arguments: {columns: [row_id]}
    columns:
      - name: row_id
        description: >-
          The source row: its file and line in one number. It depends on the order of loading.
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: role
        description: >-
          `new` for the row that the match is taken from, else `linked` or `duplicate`.

  - name: moved_match_ids
    description: One row per id that was handed out for a match that now has another id.
    data_tests:
      - has_key:
          arguments: {columns: [old_match_id]}
    columns:
      - {name: old_match_id, description: The id that stored forecasts may still carry.}
      - {name: match_id, description: '{{ doc("match_id") }}'}

  - name: linked_players
    description: One row per source player and player of a better source whom linked matches pair them with.
    data_tests:
      - satisfies:
          name: linked_players_are_of_two_sources
          arguments:
            conditions:
              - source_player_id <> anchor_player_id
    columns:
      - {name: source_player_id, description: "The player as one source knows them, such as `atp-104925`."}
      - {name: link_share, description: The share of the source player's links that lead to this player.}

  - name: name_guesses
    description: >-
      One row per spelling and event with an unlinked match, in sources without player ids. Ties go to the lowest id.
    data_tests:
      - has_key:
          arguments: {columns: [source_player_id, source_event_id]}
    columns:
      - {name: source_player_id, description: "The player as one source knows them, such as `atp-104925`."}
      - {name: source_event_id, description: The event's id within its source and tour.}
      - {name: guessed_player_id, description: The likeliest player of a better source; null if nobody fits.}

  - name: second_player_ids
    description: One row per pair of one source's ids whose names and birth dates are one person's.

  - name: player_identities
    description: One row per source player, with the person that links, biographies and overrides show them to be.
    data_tests:
      - has_key:
          arguments: {columns: [source_player_id]}
    columns:
      - {name: source_player_id, description: "The player as one source knows them, such as `atp-104925`."}
      - {name: player_id, description: '{{ doc("player_id") }}'}

  - name: source_events
    description: One row per event of each source, with the event that most of its linked matches lead to.
    data_tests:
      - has_key:
          arguments: {columns: [source, tour, source_event_id]}
    columns:
      - {name: source_event_id, description: The event's id within its source and tour.}
      - {name: event_id, description: '{{ doc("event_id") }}'}

  - name: named_events
    description: One row per event, with the name and place by which all of its editions are known.
    data_tests:
      - has_key:
          arguments: {columns: [event_id]}

  - name: merged_matches
    description: One row per match, by winner and loser. The best source speaks, and the others fill its gaps.
    data_tests:
      - has_key:
          arguments: {columns: [match_id]}
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: real_date, description: The day that a source gives; null if none does.}
      - {name: is_date_trusted, description: "Whether the day is taken as it is, even against the order of the rounds."}
      - {name: source_bits, description: "The sources that have the match, as one bit each."}

  - name: inferred_rounds
    description: One row per match that no source gives a round, with the first and last round that it can be in.

  - name: possible_repeats
    description: One row per match that might be the same as a more trusted one.

  - name: broken_draws
    description: One row per match that has to go if nobody is to play on after losing.

  - name: doubtful_matches
    description: One row per match that is set aside, with the reason.
    data_tests:
      - has_key:
          arguments: {columns: [match_id]}

  - name: result_arrivals
    description: >-
      One row per id of a row that describes a match played since the warehouse was made, with the time at which that
      result was first loaded.

  - name: plain_tours
    description: One row per plain row that names no tour, and whose players show it to be professional.

  - name: kept_matches
    description: One row per match that is not set aside, with its round inferred where none is given.

  - name: match_days
    description: >-
      One row per match, with its day and its place on the clock. A day before the player's earlier round is moved up to
      it. A result whose day, round or order is in doubt becomes known at the latest time that it could have been played.
    data_tests:
      - has_as_many_rows:
          arguments: {as_model: ref('kept_matches')}
    columns:
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - {name: match_date, description: '{{ doc("match_date") }}'}
      - {name: played_order, description: '{{ doc("played_order") }}'}
      - {name: known_order, description: '{{ doc("known_order") }}'}

  - name: price_checks
    description: One row per source row, bookmaker and quote with a price. A pair of prices stands or falls whole.
    columns:
      - name: row_id
        description: >-
          The source row: its file and line in one number. It depends on the order of loading.
      - {name: bookmaker, description: '{{ doc("bookmaker") }}'}
      - {name: quote, description: '{{ doc("quote") }}'}
      - {name: fault, description: Why the pair is unusable; null if it is usable.}

  - name: serve_checks
    description: One row per source row with serve counts, duplicates aside.
    columns:
      - name: row_id
        description: >-
          The source row: its file and line in one number. It depends on the order of loading.
      - {name: is_possible, description: Whether the counts are complete and consistent with each other.}
      - {name: is_exchanged, description: Whether the breaks of serve fit the score only with the two players exchanged.}
