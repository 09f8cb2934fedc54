// The one place that calls plotly.
"use strict";

const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const PALETTE = [theme("accent"), "#d9730d", "#3b7dd8", "#b455b0", "#c9a400", "#d1495b", "#2aa8b8", "#8d6e4f"];
const colourAt = (index) => PALETTE[index % PALETTE.length];

// plotly reads tags and entities in any label.
const asLabel = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// `names` label the rows 0, 1, ... from the top.
// Traces with a `label` are named in a legend, which is ours because plotly's does not wrap well on a phone.
function chart(traces, { height = 300, names, x = {}, y = {}, ...layout } = {}) {
  const axis = ({ title, ...settings }) => ({
    gridcolor: theme("line"),
    zerolinecolor: theme("faint"),
    fixedrange: true,
    tickangle: 0,
    title: { text: title, standoff: 8, font: { size: 12 } },
    ...settings,
  });
  // Margins are set here, because plotly finds its own by drawing several times.
  const left = names ? 14 + 6.6 * Math.max(...names.map((name) => shortened(name).length)) : y.title ? 58 : 42;
  const plot = make("div");
  plot.style.height = `${height}px`;
  const draw = () =>
    Plotly.newPlot(
      plot,
      traces.map(({ label, ...trace }) => ({ name: asLabel(label ?? ""), ...trace })),
      {
        margin: { l: left, r: 16, t: 8, b: x.title ? 44 : 34 },
        font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: theme("faint") },
        hoverlabel: { bgcolor: theme("card"), bordercolor: theme("line"), font: { color: theme("ink") }, namelength: -1 },
        paper_bgcolor: "rgba(0,0,0,0)",
        plot_bgcolor: "rgba(0,0,0,0)",
        showlegend: false,
        dragmode: false,
        xaxis: axis({ showgrid: false, zeroline: false, ...x }),
        yaxis: axis({ ...(names && nameAxis(names)), ...y }),
        ...layout,
      },
      { displayModeBar: false, responsive: true },
    );
  // It needs its width, which it has once the caller has put it on the page.
  queueMicrotask(() => plot.isConnected && draw());
  const keys = traces.filter((trace) => trace.label).map((trace) => {
    const swatch = make("i");
    swatch.style.background = (trace.line ?? trace.marker).color;
    return make("span", swatch, trace.label);
  });
  return make("div.chart", plot, keys.length > 0 && make("div.legend", keys));
}

const line = (x, y, color, more = {}) => ({ x, y, mode: x.length > 1 ? "lines" : "markers", line: { color, width: 2 }, ...more });

const band = (x, lows, highs, color) => ({
  x: [...x, ...[...x].reverse()],
  y: [...highs, ...[...lows].reverse()],
  mode: "lines",
  fill: "toself",
  fillcolor: color,
  opacity: 0.18,
  line: { width: x.length > 1 ? 0 : 8, color },
  hoverinfo: "skip",
});

const errorBars = (rows, value, low, high, color) => ({
  array: rows.map((row) => row[high] - row[value]),
  arrayminus: rows.map((row) => row[value] - row[low]),
  color,
  thickness: 1.5,
  width: 0,
});

const shortened = (name) => (name.length > 32 ? `${name.slice(0, 31)}…` : name);

const nameAxis = (names) => ({
  tickvals: names.map((_, index) => index),
  ticktext: names.map((name) => `${asLabel(shortened(name))} `),
  range: [names.length - 0.5, -0.5],
  zeroline: false,
  tickfont: { color: theme("ink") },
});

const seasonAxis = (seasons) => ({ tickformat: "d", dtick: Math.ceil((Math.max(...seasons) - Math.min(...seasons) + 1) / 6) });
