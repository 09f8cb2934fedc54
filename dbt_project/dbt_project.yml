name: courtcast
version: "0.1.0"
profile: courtcast

flags:
  send_anonymous_usage_stats: false

on-run-start:
  - "{{ require_ingest() }}"
  - "{{ prepare_lineage() }}"
on-run-end:
  - "{{ record_build(results) }}"

vars:
  # Best first. A match takes its result, players and event from the first source that has it.
  source_precedence: [sackmann, tml, valuebetennis, tennis-data, plain]

  # FiveThirtyEight's Elo: K = k_scale / (matches so far + k_offset) ^ k_shape.
  elo: &elo {start: 1500, k_scale: 250, k_offset: 5, k_shape: 0.4}

  # Stands in for the rank of an unranked player in logarithms.
  unranked_rank: 2500
  # Hands are filled in afterwards for players who became good, so a hand counts only from this rank on.
  hand_known_from_rank: 200

models:
  courtcast:
    +post-hook: "{{ record_model() }}"
    staging:
      +schema: staging
      +materialized: view
    linking:
      +schema: linking
      +materialized: table
    core:
      +schema: core
      +materialized: table
    history:
      +schema: history
      +materialized: table
      elo_history:
        +meta: {is_recurrence: true, elo: *elo}
      skill_history:
        +meta: {is_recurrence: true}
      style_history:
        +meta: {is_recurrence: true}
    features:
      +schema: features
      +materialized: view
    serving:
      +schema: serving
      +materialized: view
    lineage:
      +schema: lineage
      +materialized: table
    analytics:
      +schema: analytics
      +materialized: view
      +persist_docs:
        relation: true
        columns: true
