models:
  - name: analytics_features
    description: >-
      One row per column of `features.match_features`, as last built.
    columns:
      - name: feature
        description: The column's name.
      - name: model
        description: The dbt model that defines it.
      - name: description
        description: What it means.
      - name: version
        description: A hash of its SQL, upstream models, variables and kernels.
      - name: lineage
        description: The models that it is built from, in build order.
      - name: source_columns
        description: The columns of the core tables that it reads.

  - name: analytics_models
    description: >-
      One row per training run, model and tour.
    data_tests:
      - satisfies:
          name: a_serving_model_was_promoted
          arguments:
            conditions:
              - is_promoted or not is_serving
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - name: trained_through
        description: The last day of the results that it learnt from.
      - name: training_matches
        description: How many matches it was offered.
      - {name: feature_version, description: '{{ doc("feature_version") }}'}
      - name: snapshot_id
        description: The snapshot that it was trained on.
      - name: features
        description: The columns that it reads.
      - name: is_promoted
        description: Whether it was allowed to serve.
      - name: verdict
        description: Why it was promoted, or not.
      - name: is_serving
        description: Whether `predict` uses it now.

  - name: analytics_snapshots
    description: >-
      One row per set of inputs that a model was trained on.
    columns:
      - name: snapshot_id
        description: The snapshot's id.
      - {name: tour, description: '{{ doc("tour") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - name: fold
        description: The fold that it served.
      - name: cutoff
        description: Training used only results known before this day.
      - {name: feature_version, description: '{{ doc("feature_version") }}'}
      - name: taken_at
        description: When the features were stored, in UTC.
      - name: input_files
        description: Every file that was loaded then, with its SHA-256 hash.
      - name: is_pruned
        description: Whether its feature values have been dropped by `courtcast prune`.

  - name: analytics_prediction_inputs
    description: >-
      One row per stored prediction, with the features exactly as the model saw them, whatever has changed since.
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - {name: match_id, description: '{{ doc("match_id") }}'}
      - name: player1_id
        description: The player who was player 1 at the time.
      - name: p_player1
        description: The forecast for that player.
      - name: features
        description: Each feature's name and value, as in `features['player1_elo']`.

  - name: analytics_live_scores
    description: >-
      One row per model and tour, over the completed matches that it forecast as fixtures.
    columns:
      - {name: model, description: '{{ doc("model") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - name: matches
        description: How many have been played.
      - name: log_loss
        description: The mean negative log of the probability given to the winner.
      - name: brier
        description: The mean squared error of the probability.
      - name: accuracy
        description: The share of matches won by the model's favourite.

  - name: analytics_health
    description: >-
      One row per retrain and check of freshness or drift.
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: tour, description: '{{ doc("tour") }}'}
      - name: check_name
        description: Either `freshness` or `drift`.
      - name: subject
        description: What was measured, or the feature.
      - name: value
        description: Days, or the population stability index.
      - name: threshold
        description: The largest healthy value.
      - name: is_healthy
        description: Whether the value is within the threshold.
