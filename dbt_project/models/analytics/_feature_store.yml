models:
  - name: analytics_features
    description: >-
      One row per column of `features.match_features`, as last built.
    columns:
      - {name: feature, data_type: varchar, description: The column's name.}
      - {name: model, data_type: varchar, description: The dbt model that defines it.}
      - {name: description, data_type: varchar, description: What it means.}
      - {name: version, data_type: varchar, description: "A hash of its SQL, upstream models, variables and kernels."}
      - {name: lineage, data_type: "varchar[]", description: "The models that it is built from, in build order."}
      - {name: source_columns, data_type: "varchar[]", description: The columns of the core tables that it reads.}

  - name: analytics_feature_versions
    description: >-
      One row per column of `features.match_features` and version of it that has been published.
    columns:
      - {name: feature, data_type: varchar, description: The column's name.}
      - {name: version, data_type: varchar, description: "A hash of its SQL, upstream models, variables and kernels."}
      - {name: version_number, data_type: bigint, description: "1 for the feature's first version, and so on."}
      - {name: is_current, data_type: boolean, description: Whether it is the version as last built.}
      - {name: description, data_type: varchar, description: What it meant.}
      - {name: model, data_type: varchar, description: The dbt model that defined it.}
      - {name: sql, data_type: varchar, description: That model's compiled SQL.}
      - name: upstream_sql
        data_type: "map(varchar, varchar)"
        description: "The code of each history, helper and outside table that it was built from, by name."
      - {name: run_ids, data_type: "integer[]", description: The runs whose features had this version.}
      - {name: first_used_at, data_type: timestamp, description: "When the first of those started, in UTC."}
      - {name: last_used_at, data_type: timestamp, description: "When the last of those started, in UTC."}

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
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: model, data_type: varchar, description: '{{ doc("model") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: trained_through, data_type: date, description: The last day of the results that it learnt from.}
      - {name: training_matches, data_type: integer, description: How many matches it was offered.}
      - {name: feature_version, data_type: varchar, description: '{{ doc("feature_version") }}'}
      - {name: snapshot_id, data_type: varchar, description: The snapshot that it was trained on.}
      - {name: features, data_type: "varchar[]", description: The columns that it reads.}
      - {name: is_promoted, data_type: boolean, description: Whether it was allowed to serve.}
      - {name: verdict, data_type: varchar, description: "Why it was promoted, or not."}
      - {name: is_serving, data_type: boolean, description: Whether `predict` uses it now.}

  - name: analytics_snapshots
    description: >-
      One row per set of inputs that a model was trained on.
    columns:
      - {name: snapshot_id, data_type: varchar, description: The snapshot's id.}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: split, data_type: varchar, description: '{{ doc("split") }}'}
      - {name: fold, data_type: varchar, description: The fold that it served.}
      - {name: cutoff, data_type: date, description: Training used only results known before this day.}
      - {name: feature_version, data_type: varchar, description: '{{ doc("feature_version") }}'}
      - {name: taken_at, data_type: timestamp, description: "When the features were stored, in UTC."}
      - name: input_files
        data_type: "struct(file varchar, sha256 varchar)[]"
        description: Every file that was loaded then, with its SHA-256 hash.
      - {name: is_pruned, data_type: boolean, description: Whether its feature values have been dropped by `courtcast prune`.}

  - name: analytics_prediction_inputs
    description: >-
      One row per stored prediction, with the features exactly as the model saw them, whatever has changed since.
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: model, data_type: varchar, description: '{{ doc("model") }}'}
      - {name: match_id, data_type: varchar, description: '{{ doc("match_id") }}'}
      - {name: player1_id, data_type: varchar, description: The player who was player 1 at the time.}
      - {name: p_player1, data_type: double, description: The forecast for that player.}
      - {name: features, data_type: "map(varchar, float)", description: "Each feature's name and value, as in `features['player1_elo']`."}

  - name: analytics_live_scores
    description: >-
      One row per model and tour, over the completed matches that it forecast as fixtures.
    columns:
      - {name: model, data_type: varchar, description: '{{ doc("model") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: matches, data_type: bigint, description: How many have been played.}
      - {name: log_loss, data_type: double, description: The mean negative log of the probability given to the winner.}
      - {name: brier, data_type: double, description: The mean squared error of the probability.}
      - {name: accuracy, data_type: double, description: The share of matches won by the model's favourite.}
      - {name: is_outside, data_type: boolean, description: '{{ doc("is_outside") }}'}
      - name: gap_to_ours
        data_type: double
        description: For forecasts made outside, their log-loss less that of our newest forecast of the same matches.
      - {name: gap_std_error, data_type: double, description: The standard error of `gap_to_ours`.}

  - name: analytics_health
    description: >-
      One row per retrain and check of freshness or drift.
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: tour, data_type: varchar, description: '{{ doc("tour") }}'}
      - {name: check_name, data_type: varchar, description: Either `freshness` or `drift`.}
      - {name: subject, data_type: varchar, description: "What was measured, or the feature."}
      - {name: value, data_type: double, description: "Days, or the population stability index."}
      - {name: threshold, data_type: double, description: The largest healthy value.}
      - {name: is_healthy, data_type: boolean, description: Whether the value is within the threshold.}
