"use strict";
{
  const title = (row) => `${row.player_name} after ${row.through_season}`;
  const outlooks = rowsOf("outlooks").map((row) => ({ ...row, key: `${row.player_id} ${row.through_season}` }));
  const seasons = rowsOf("outlook_seasons");

  function fan(rows) {
    const [{ measure, model, player_id }] = rows;
    const [label, isShare] = report.measures[measure] ?? [measure, false];
    const past = having(seasons, { player_id }).filter((row) => row[measure] != null);
    const years = pluck(rows, "season");
    const dotted = { mode: "lines+markers", marker: { size: 5 }, hovertemplate: `%{x}: %{y:${isShare ? ".1%" : ".2f"}}` };
    const traces = [
      band(years, pluck(rows, "low"), pluck(rows, "high"), colourAt(0)),
      line(pluck(past, "season"), pluck(past, measure), theme("faint"), { label: "played", ...dotted }),
      line(years, pluck(rows, "forecast"), colourAt(0), { label: `forecast by ${model}`, ...dotted }),
    ];
    const x = seasonAxis([...years, ...pluck(past, "season")]);
    return make("div", make("b", label), chart(traces, { height: 190, x, y: { zeroline: false, tickformat: isShare ? ".0%" : "" } }));
  }

  function outlook(key) {
    const rows = having(outlooks, { key });
    const measures = Object.keys(report.measures).map((measure) => having(rows, { measure })).filter((found) => found.length);
    return card(
      title(rows[0]),
      note("Medians and 95% intervals, for seasons in which the player is still on tour."),
      make("div.tiles.roomy", measures.map(fan)),
    );
  }

  const label = (key) => title(having(outlooks, { key })[0]);
  addTo("outlooks", chooser([{ name: "Player", values: distinct(outlooks, "key"), label }], outlook));
}
