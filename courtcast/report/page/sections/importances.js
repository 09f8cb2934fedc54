"use strict";
{
  const title = (row) => `${row.model}, ${tourName(row.tour)}, ${row.season} held out`;

  function explanation(rows) {
    const [first] = rows;
    const bars = {
      type: "bar",
      orientation: "h",
      x: pluck(rows, "importance"),
      y: rows.map((_, index) => index),
      marker: { color: colourAt(0) },
      error_x: { array: pluck(rows, "std_error"), color: theme("ink"), thickness: 1, width: 0 },
      hovertemplate: "%{x:.4f}<extra></extra>",
    };
    const axes = { names: pluck(rows, "feature"), x: { showgrid: true, zeroline: true }, y: { showgrid: false } };
    return [
      first.is_in_sample && warning(`${IN_SAMPLE}.`),
      card(
        title(first),
        note(
          `The rise in log-loss over ${thousands(first.matches)} matches when a feature is shuffled, with the standard error of the shuffles. It describes the model, not causes.`,
          first.features > rows.length && ` The leading ${rows.length} of ${first.features} features.`,
        ),
        chart([bars], { height: 40 + 24 * rows.length, bargap: 0.35, ...axes }),
      ),
    ];
  }

  addTo("importances", runChooser(rowsOf("importances"), title, explanation));
}
