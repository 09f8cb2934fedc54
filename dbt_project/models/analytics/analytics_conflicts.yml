models:
  - name: analytics_conflicts
    description: >
      One row per match, field and linked source whose value differs from the one kept. The value kept is that
      of the first source that has one, in the order Sackmann, TennisMyLife, Valuebetennis, tennis-data, plain;
      for the day, the winner and the ending, Valuebetennis comes last. A blank conflicts with nothing.
    columns:
      - name: match_id
        data_type: varchar
        description: The match, as in `analytics.matches`.
        data_tests: [not_null]
      - name: field
        data_type: varchar
        description: "What the sources disagree on: winner, score, status, day, surface, round or rank."
        data_tests:
          - accepted_values:
              arguments:
                values: [winner, score, status, day, surface, round, rank]
      - {name: source, data_type: varchar, description: The source whose value was not kept.}
      - {name: file, data_type: varchar, description: The file that holds the row.}
      - {name: line, data_type: integer, description: "The row's line in its file or sheet, with the first line as 1."}
      - name: source_value
        data_type: varchar
        description: >
          The source's value. Scores are compared by their games, without tie-break points. Ranks read
          "7 v 30", with the kept winner's first.
      - {name: kept_value, data_type: varchar, description: "The value that the warehouse uses, in the same form."}
