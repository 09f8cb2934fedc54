"use strict";
{
  const CURVES = { bankrolls: "Bankroll", profits: "Running profit" };
  const rules = (row) => listed(row.side, `${row.bookmaker} ${row.quote} odds`, `edge ${row.min_edge}`);
  const title = (row) => `${row.signal}, ${row.staking}`;

  function run(strategies) {
    const [first] = strategies;
    const placed = strategies.filter((row) => row.days);
    const modelled = placed.filter((row) => row.signal !== "always");
    const shown = new Set((modelled.length ? modelled : placed).slice(0, 4));
    const colour = (row) => colourAt(strategies.indexOf(row));
    const curves = make("div");

    function draw(curve = curves.dataset.curve) {
      curves.dataset.curve = curve;
      const trace = (row) => line(row.days, row[curve], colour(row), { label: `${row.strategy_id}. ${title(row)}`, hovertemplate: "%{x|%e %b %Y}: %{y:,.2f}" });
      fill(curves, chart([...shown].map(trace), { height: 400 }));
      return curves;
    }

    function checkbox(row) {
      const onchange = () => (shown.delete(row) || shown.add(row), draw());
      const box = make("input", { type: "checkbox", checked: shown.has(row), disabled: !row.days, ariaLabel: `Draw ${title(row)}`, onchange });
      box.style.accentColor = colour(row);
      return box;
    }

    const returns = (rows) =>
      table(rows, [
        ["", ".place", checkbox],
        ["Strategy", ".name", (row) => [`${row.strategy_id}. ${title(row)}`, row.is_in_sample && tag("in-sample"), row.is_outside && tag("made outside"), make("small", rules(row))]],
        ["Bets", ".number", (row) => thousands(row.bets)],
        ["Return", ".number", (row) => estimate(row.raw_return, row.return_low, row.return_high, signedPercent, 1)],
        strategies.some((row) => row.closing_line_value != null) && [
          "Closing-line value",
          ".number.wide",
          (row) => estimate(row.closing_line_value, row.closing_line_low, row.closing_line_high, signedPercent, 1),
        ],
      ]);

    const years = placed.length > 0 && span(Math.min(...pluck(placed, "first_season")), Math.max(...pluck(placed, "last_season")));
    return [
      first.is_trained_on_future && warning("TRAINED ON THE FUTURE: these forecasts learnt from later matches, so nobody could have bet them."),
      first.prices === "quoted" && warning("PRICES AS QUOTED: some were mistakes or were never on offer together, which flatters the returns."),
      strategies.some((row) => row.is_outside) && warning(OUTSIDE),
      strategies.some((row) => row.is_in_sample) && warning(`${IN_SAMPLE}, which flatters the marked strategies.`),
      make(
        "div.columns",
        card(
          listed(`Run ${first.run_id}`, first.tour && tourName(first.tour), years, `${first.split} forecasts`),
          firstOf(strategies, 8, returns),
          note(
            "Returns are profit over stakes, with 95% intervals.",
            first.tried > 1 && ` Of ${first.tried} strategies, the best owes some of its return to luck.`,
            first.tried > strategies.length && ` These are the first ${strategies.length}; analytics.strategies has all.`,
          ),
        ),
        placed.length > 0 &&
          make(
            "div.card",
            chooser([{ name: "Curve", values: Object.keys(CURVES), label: (curve) => CURVES[curve] }], draw),
            note("At the close of up to 250 betting days.", first.resets_each_season && " The bankroll starts anew each season."),
          ),
      ),
    ];
  }

  addTo("strategies", runChooser(rowsOf("strategies"), (row) => `Run ${row.run_id}: ${row.tried} tried on ${row.split} forecasts`, run));
}
