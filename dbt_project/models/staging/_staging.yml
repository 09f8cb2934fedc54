models:
  - name: stg_sackmann_matches
    description: >-
      One row per row of a Sackmann match file. Its date is the event's, moved a week on for each leg of a Satellite.
    columns:
      - {name: file_id, description: The row's file in `raw.files`.}
      - {name: line, description: '{{ doc("line") }}'}
      - {name: source_event_id, description: The event's id within its source and tour.}

  - name: stg_tml_matches
    description: >-
      One row per row of a TennisMyLife match file, with what its date stands for: the event, its final or the match.
    columns:
      - {name: file_id, description: The row's file in `raw.files`.}
      - {name: line, description: '{{ doc("line") }}'}
      - {name: source_event_id, description: The event's id within its source and tour.}

  - name: stg_valuebetennis_matches
    description: One row per row of a Valuebetennis file, with players, score and prices turned to the winner's side.
    columns:
      - {name: file_id, description: The row's file in `raw.files`.}
      - {name: line, description: '{{ doc("line") }}'}
      - {name: source_event_id, description: The event's id within its source and tour.}

  - name: stg_tennis_data_matches
    description: >-
      One row per row of a tennis-data.co.uk workbook, with its sets joined into a score and its prices in a list.
    columns:
      - {name: file_id, description: The row's file in `raw.files`.}
      - {name: line, description: '{{ doc("line") }}'}
      - {name: source_event_id, description: The event's id within its source and tour.}

  - name: stg_plain_sides
    description: >-
      One row per row of a plain file that lists two players: which of them won, and the score from the winner's side.
    columns:
      - {name: file_id, description: The row's file in `raw.files`.}
      - {name: line, description: '{{ doc("line") }}'}
      - {name: score_fault, description: "Why the games were left out of the score, if nothing shows whose side they are from."}

  - name: stg_plain_cells
    description: >-
      One row per row of a plain file, from the winner's side and as written. The resolver reads it.
    columns:
      - {name: row_key, description: "The row's key in `store.typed_rows`."}

  - name: stg_placed_bets
    description: One row per row of a sheet of bets, with its market, line and decimal odds, or a fault.
    columns:
      - {name: line, description: '{{ doc("line") }}'}

  - name: stg_plain_matches
    description: >-
      One row per row of a plain file. A tournament name that returns after more than 14 days starts a new event.
    columns:
      - {name: file_id, description: The row's file in `raw.files`.}
      - {name: line, description: '{{ doc("line") }}'}
      - {name: source_event_id, description: The event's id within its source and tour.}

  - name: stg_biographies
    description: One row per row of a player file. A birth date that cannot be read is null.
    columns:
      - {name: file_id, description: The row's file in `raw.files`.}
      - {name: line, description: '{{ doc("line") }}'}
      - {name: source_player_id, description: "The player as one source knows them, such as `atp-104925`."}

  - name: stg_rankings
    description: One row per row of a ranking file. A date, rank or points total that cannot be read is null.
    columns:
      - {name: file_id, description: The row's file in `raw.files`.}
      - {name: line, description: '{{ doc("line") }}'}
      - {name: source_player_id, description: "The player as one source knows them, such as `atp-104925`."}
