models:
  - name: analytics_importances
    description: One row per run of `courtcast explain` and feature, with its permutation importance.
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: model, description: The model that was explained.}
      - {name: tour, description: The tour that it was fitted to.}
      - {name: season, description: The season that was held out. The model learnt from earlier ones.}
      - {name: matches, description: The completed matches of that season on which it was examined.}
      - {name: is_in_sample, description: Whether the skill filter's constants were fitted on this season or later ones.}
      - {name: feature, description: The feature that was shuffled. Both players' columns move together.}
      - {name: importance, description: The rise in log-loss when it is shuffled.}
      - {name: std_error, description: "Its standard error, which covers the shuffles and not the sample of matches."}
      - {name: is_latest, description: "Whether this is the newest run for the model, tour and season."}
