name: courtcast
version: "0.1.0"
profile: courtcast

# courtcast builds a copy of this project, with the user's files in the folders called `own`.
test-paths: [tests, own/tests]

flags:
  send_anonymous_usage_stats: false

on-run-start:
  - "{{ require_ingest() }}"
  - "{{ refuse_foreign_relations() }}"
  - "{{ prepare_lineage() }}"
  - "{{ begin_build() }}"
on-run-end:
  - "{{ end_build(results) }}"
  - "{{ record_warnings(results) }}"

vars:
  # Best first. A match takes its result, players and event from the first source that has it.
  source_precedence: [sackmann, tml, valuebetennis, tennis-data, plain]

  # FiveThirtyEight's Elo: K = k_scale / (matches so far + k_offset) ^ k_shape.
  elo: &elo {start: 1500, k_scale: 250, k_offset: 5, k_shape: 0.4}

  # Stands in for the rank of an unranked player in logarithms.
  unranked_rank: 2500
  # Hands are filled in afterwards for players who became good, so a hand counts only from this rank on.
  hand_known_from_rank: 200

seeds:
  +full_refresh: true
  +post-hook: "{{ record_model() }}"
  # The leak check takes this schema's rows for constants, so a user's seeds stay out of it.
  courtcast:
    bookmakers: {+schema: seeds}
    shipped_filter_constants: {+schema: seeds}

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
    outside:
      +schema: outside
      +materialized: table
      +enabled: "{{ (env_var('COURTCAST_OUTSIDE_TABLES', '') != '') | as_bool }}"
    history:
      +schema: history
      +materialized: table
      # macros/materializations/refreshable_table.sql explains these.
      results: &by_time {+materialized: refreshable_table, +meta: {refreshed_by: known_order}}
      coverage_history: *by_time
      rating_inputs: *by_time
      form_history: &by_career
        +materialized: refreshable_table
        +meta: {refreshed_by: known_order, refreshed_player: player_id, stored_by: &career "player_id, known_order"}
      rank_history: *by_career
      biography_history: *by_career
      venue_history: *by_career
      head_to_head_history:
        +materialized: refreshable_table
        +meta: {refreshed_by: known_order, refreshed_player: first_id, stored_by: first_id}
      elo_history:
        +materialized: refreshable_table
        +meta: {is_recurrence: true, refreshed_by: known_order, stored_by: *career, elo: *elo}
      skill_history: &recurrence
        +materialized: refreshable_table
        +meta: {is_recurrence: true, refreshed_by: known_order, stored_by: *career}
      style_history: *recurrence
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
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
