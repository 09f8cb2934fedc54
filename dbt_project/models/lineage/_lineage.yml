models:
  - name: feature_catalogue
    description: >-
      One row per feature, with its version and lineage. A feature that may leak fails this model.
    data_tests:
      - satisfies:
          name: every_feature_has_a_lineage
          arguments:
            conditions:
              - len(lineage) > 0

  - name: serving_queries
    description: >-
      One row, with the compiled SQL that turns fixtures into features.
