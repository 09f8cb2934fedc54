models:
  - name: analytics_study_results
    description: One row per reproduction of a study, table, row and measure, with the paper's figure beside ours.
    columns:
      - {name: run_id, data_type: integer, description: '{{ doc("run_id") }}'}
      - {name: study, data_type: varchar, description: The study's name in `courtcast reproduce`.}
      - {name: position, data_type: integer, description: The figure's place in the printed order.}
      - {name: table_name, data_type: varchar, description: The table's number in the paper.}
      - {name: title, data_type: varchar, description: What the table shows.}
      - {name: row_name, data_type: varchar, description: "The model, strategy or covariate."}
      - {name: measure, data_type: varchar, description: What was measured.}
      - {name: paper, data_type: double, description: The published figure. Null if the paper gives none.}
      - {name: ours, data_type: double, description: The figure from this warehouse.}
      - {name: difference, data_type: double, description: Ours minus the paper's.}
      - {name: ours_low, data_type: double, description: The lower end of our figure's 95% interval. Null if it has none.}
      - {name: ours_high, data_type: double, description: The upper end of that interval.}
      - {name: trains_on_future, data_type: boolean, description: Whether the models also learnt from matches after those they forecast.}
      - {name: is_latest, data_type: boolean, description: Whether this is the study's newest reproduction.}
