models:
  - name: analytics_study_results
    description: One row per reproduction of a study, table, row and measure, with the paper's figure beside ours.
    columns:
      - {name: run_id, description: '{{ doc("run_id") }}'}
      - {name: study, description: The study's name in `courtcast reproduce`.}
      - {name: position, description: The figure's place in the printed order.}
      - {name: table_name, description: The table's number in the paper.}
      - {name: title, description: What the table shows.}
      - {name: row_name, description: "The model, strategy or covariate."}
      - {name: measure, description: What was measured.}
      - {name: paper, description: The published figure. Null if the paper gives none.}
      - {name: ours, description: The figure from this warehouse.}
      - {name: difference, description: Ours minus the paper's.}
      - {name: ours_low, description: The lower end of our figure's 95% interval. Null if it has none.}
      - {name: ours_high, description: The upper end of that interval.}
      - {name: trains_on_future, description: Whether the models also learnt from matches after those they forecast.}
      - {name: is_latest, description: Whether this is the study's newest reproduction.}
