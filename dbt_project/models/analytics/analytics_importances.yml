models:
  - name: analytics_importances
    description: One row per run of `courtcast explain` and feature, with its permutation importance.
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: model, data_type: varchar, description: The model that was explained.}
      - {name: tour, data_type: varchar, description: The tour that it was fitted to.}
      - {name: season, data_type: smallint, description: The season that was held out. The model learnt from earlier ones.}
      - {name: matches, data_type: integer, description: The completed matches of that season on which it was examined.}
      - {name: is_in_sample, data_type: boolean, description: Whether the skill filter's constants were fitted on this season or later ones.}
      - {name: feature, data_type: varchar, description: The feature that was shuffled. Both players' columns move together.}
      - {name: importance, data_type: double, description: The rise in log-loss when it is shuffled.}
      - {name: std_error, data_type: double, description: "Its standard error, which covers the shuffles and not the sample of matches."}
      - {name: is_latest, data_type: boolean, description: "Whether this is the newest run for the model, tour and season."}
