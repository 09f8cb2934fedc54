"use strict";
{
  const gapText = (gap) => signed(gap, 4);
  const hasGaps = (rows) => rows.some((row) => row.gap != null);

  const scores = (totals) =>
    table(totals, [
      ["Model", "", (row) => [row.model, row.is_in_sample && make("small", "in-sample"), outsideMark(row.model)]],
      ["Log-loss", ".number", (row) => fixed(row.log_loss, 4)],
      ["Brier", ".number.wide", (row) => fixed(row.brier, 4)],
      ["Called right", hasGaps(totals) ? ".number.wide" : ".number", (row) => percent(row.accuracy)],
      hasGaps(totals) && ["Gap to the market", ".number", (row) => estimate(row.gap, row.gap_low, row.gap_high, gapText, -1)],
    ]);

  function gaps(totals) {
    const rows = totals.filter((row) => row.gap != null);
    const [beyond] = having(rowsOf("beyond_the_market"), { run_id: rows[0].run_id, tour: rows[0].tour });
    const dots = rows.map((row, index) => {
      const color = theme(row.gap_high < 0 ? "good" : row.gap_low > 0 ? "bad" : "faint");
      const error_x = errorBars([row], "gap", "gap_low", "gap_high", color);
      return { x: [row.gap], y: [index], mode: "markers", marker: { color, size: 9 }, error_x, hovertemplate: "%{x:.4f}<extra></extra>" };
    });
    return card(
      "Against the market",
      note("Log-loss less that of the average odds, on the same matches, with 95% intervals. Left of the line beats the market; grey is no clear difference."),
      chart(dots, { height: 40 + 52 * rows.length, x: { zeroline: true, showgrid: true }, names: pluck(rows, "model") }),
      beyond && note(`blend against the recalibrated market: ${gapText(beyond.gap)} (${gapText(beyond.gap_low)} to ${gapText(beyond.gap_high)}).`),
    );
  }

  function bySeason(seasons, model) {
    const measure = hasGaps(having(seasons, { model })) ? "gap" : "log_loss";
    const curve = (name) => having(seasons, { model: name }).filter((row) => row[measure] != null);
    const trace = (name, color, more) =>
      line(pluck(curve(name), "season"), pluck(curve(name), measure), color, { name: asLabel(name), hovertemplate: "%{x}: %{y:.4f}", ...more });
    const others = distinct(seasons, "model").filter((name) => name !== model);
    const own = curve(model);
    const marker = { size: 7, symbol: own.map((row) => (row.is_in_sample ? "circle-open" : "circle")) };
    return card(
      "By season",
      note(
        measure === "gap" ? "The gap to the market, with its 95% interval." : "Log-loss.",
        " Lower is better. Grey lines are the other models.",
        own.some((row) => row.is_in_sample) && " Hollow points are in-sample.",
      ),
      chart(
        present([
          others.map((name) => trace(name, theme("faint"), { opacity: 0.3 })),
          measure === "gap" && band(pluck(own, "season"), pluck(own, "gap_low"), pluck(own, "gap_high"), colourAt(0)),
          trace(model, colourAt(0), { label: model, mode: "lines+markers", marker }),
        ]),
        { x: seasonAxis(pluck(seasons, "season")) },
      ),
    );
  }

  function calibration({ split, tour }, model) {
    const bins = having(rowsOf("calibration"), { split, tour, model });
    if (!bins.length) return null;
    const color = colourAt(0);
    const diagonal = line([0.5, 1], [0.5, 1], null, { line: { color: theme("faint"), width: 1, dash: "dot" }, hoverinfo: "skip" });
    const dots = {
      label: model,
      x: pluck(bins, "forecast"),
      y: pluck(bins, "rate"),
      customdata: pluck(bins, "matches"),
      mode: "markers",
      marker: { color, size: 8 },
      error_y: errorBars(bins, "rate", "low", "high", color),
      hovertemplate: "Forecast %{x:.1%}, won %{y:.1%} of %{customdata:,}<extra></extra>",
    };
    return card(
      "Calibration",
      note(`How often the favourite won, with 95% intervals, over the newest ${split} forecast of every match. On the line, chances mean what they say.`),
      chart([diagonal, dots], { x: { title: "Forecast", tickformat: ".0%" }, y: { title: "Won", tickformat: ".0%", zeroline: false } }),
      bins[0].is_in_sample && warning(`${IN_SAMPLE}.`),
    );
  }

  function board(rows) {
    const totals = having(rows, { season: null });
    const seasons = rows.filter((row) => row.season != null);
    const [first] = totals;
    const years = span(seasons[0].season, seasons.at(-1).season);
    // The best model of our own comes first: the market's are yardsticks.
    const models = pluck(totals, "model").sort((one, other) => one.startsWith("market") - other.startsWith("market"));
    const details = (model) => make("div.columns", bySeason(seasons, model), calibration(first, model));
    return [
      first.trains_on_future && warning(report.futureWarning),
      totals.some((row) => isOutside(row.model)) && warning(OUTSIDE),
      totals.some((row) => row.is_in_sample) && warning(`${IN_SAMPLE}, which flatters the marked models.`),
      make(
        "div.stack",
        make(
          "div.columns",
          card(
            `${tourName(first.tour)}, ${years}`,
            note(`Run ${first.run_id} of ${day(first.run_date)}, ${first.split} split, ${thousands(first.matches)} completed matches. Lower log-loss is better.`),
            scores(totals),
            !hasGaps(totals) && note("With odds for these matches, each model would be compared with the market."),
          ),
          hasGaps(totals) && gaps(totals),
        ),
        make("div", chooser([{ name: "Model", values: models, label: (model) => `Model: ${model}` }], details)),
      ),
    ];
  }

  addTo(
    "leaderboard",
    runChooser(
      rowsOf("leaderboard"),
      (run) => `Run ${run.run_id}: ${run.split}, ${day(run.run_date)}`,
      (rows) => chooser([tourControl(rows)], (tour) => board(having(rows, { tour }))),
    ),
  );
}
