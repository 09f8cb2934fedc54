"use strict";
{
  const coverage = rowsOf("coverage");

  function bars(tour) {
    const rows = having(coverage, { tour });
    const bar = (label, y, color) => ({ type: "bar", label, x: pluck(rows, "season"), y, marker: { color }, hovertemplate: "%{y:,}" });
    const traces = [
      bar("matches with odds", pluck(rows, "with_odds"), colourAt(0)),
      bar("without", rows.map((row) => row.matches - row.with_odds), "#a9b5b0"),
    ];
    return chart(traces, { height: 290, barmode: "stack", hovermode: "x unified", x: seasonAxis(pluck(rows, "season")) });
  }

  addTo("coverage", chooser([tourControl(coverage)], bars));
}
