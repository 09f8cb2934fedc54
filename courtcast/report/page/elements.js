// The data, and the pieces that sections are made of. Strings only ever become text nodes.
"use strict";

const report = JSON.parse(document.getElementById("data").textContent);

function rowsOf(name) {
  const [columns, rows] = report.tables[name];
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

const pluck = (rows, column) => rows.map((row) => row[column]);
const distinct = (rows, column) => [...new Set(pluck(rows, column))];
const having = (rows, values) => rows.filter((row) => Object.entries(values).every(([key, value]) => row[key] === value));

const orDash = (format) => (value, ...rest) => (value == null ? "–" : format(value, ...rest));
const fixed = orDash((value, digits) => value.toFixed(digits).replace("-", "−"));
const signed = orDash((value, digits) => (value >= 0 ? "+" : "") + fixed(value, digits));
const percent = orDash((value, digits = 1) => `${fixed(100 * value, digits)}%`);
const signedPercent = orDash((value) => `${signed(100 * value, 1)}%`);
const thousands = orDash((value) => value.toLocaleString("en"));
const day = (iso) => new Date(iso).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const tourName = (tour) => (["atp", "wta"].includes(tour) ? tour.toUpperCase() : capital(tour));
const span = (first, last) => (first === last ? `${first}` : `${first}–${last}`);
const listed = (...parts) => parts.filter(Boolean).join(" · ");

const present = (children) => [children].flat(Infinity).filter((child) => child != null && child !== false);

// `make("p.note", {title: "optional properties"}, ...children)`
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  element.append(...present(children));
  return element;
}

function fill(element, ...children) {
  element.querySelectorAll(".js-plotly-plot").forEach((plot) => Plotly.purge(plot));
  element.replaceChildren(...present(children));
}

const note = (...text) => make("p.note", ...text);
const warning = (text) => make("p.warning", text);
const tag = (text) => make("span.tag", text);
const card = (title, ...children) => make("div.card", make("h3", title), children);
const addTo = (id, ...children) => document.getElementById(id).append(...present(children));

const IN_SAMPLE = "IN-SAMPLE: the skill filter's constants were fitted on some of these seasons or later ones";

const OUTSIDE = "MADE OUTSIDE: nothing proves the marked forecasts free of leaks.";
const isOutside = (model) => having(rowsOf("outside_models"), { model }).length > 0;
const outsideMark = (model) => isOutside(model) && make("small", "made outside");

// A value with its interval below it, coloured only if the interval leaves out zero.
function estimate(value, low, high, format, goodSign) {
  if (value == null) return "–";
  const sign = low > 0 ? 1 : high < 0 ? -1 : 0;
  const colour = sign === 0 ? "" : sign === goodSign ? ".good" : ".bad";
  return [make(`span.strong${colour}`, format(value)), low != null && make("small", `${format(low)} to ${format(high)}`)];
}

// Shows `draw(the first rows)`, and a button for the rest.
function firstOf(rows, count, draw) {
  const holder = make("div", draw(rows.slice(0, count)));
  const showAll = () => fill(holder, draw(rows));
  if (rows.length > count) holder.append(make("button.link.more", { onclick: showAll }, `Show all ${rows.length}`));
  return holder;
}

// Each column is [heading, classes such as ".number.wide", (row, index) => cell]. Phones leave out ".wide".
function table(rows, columns) {
  const head = make("tr", present(columns.map((column) => column && make(`th${column[1]}`, column[0]))));
  const line = (row, index) => make("tr", columns.map((column) => column && make(`td${column[1]}`, column[2](row, index))));
  return make("div.scroll", make("table", make("thead", head), make("tbody", rows.map(line))));
}

// Each control is {name, values, label}. Shows `draw(...the chosen values)` below them.
function chooser(controls, draw) {
  const chosen = controls.map(({ values }) => values[0]);
  const view = make("div", draw(...chosen));
  const inputs = controls.map((control, position) => {
    const choose = (index) => {
      chosen[position] = control.values[index];
      fill(view, draw(...chosen));
    };
    const labels = control.values.map((value) => (control.label ?? String)(value));
    const input = labels.length <= 4 && labels.join("").length <= 28 ? buttons(labels, choose) : menu(labels, choose);
    input.ariaLabel = control.name;
    return labels.length > 1 && input;
  });
  return [make("div.controls", inputs), view];
}

function buttons(labels, choose) {
  const press = (pressed) => all.forEach((button, index) => (button.ariaPressed = index === pressed));
  const all = labels.map((label, index) => make("button", { onclick: () => (press(index), choose(index)) }, label));
  press(0);
  return make("div.switch", { role: "group" }, all);
}

function menu(labels, choose) {
  const options = labels.map((label) => make("option", label));
  return make("select", { onchange: (event) => choose(event.target.selectedIndex) }, options);
}

const tourControl = (rows) => ({ name: "Tour", values: distinct(rows, "tour").sort(), label: tourName });

// Shows `draw(one run's rows)`. `label` is given a run's first row.
function runChooser(rows, label, draw) {
  const run = (run_id) => having(rows, { run_id });
  const control = { name: "Run", values: distinct(rows, "run_id"), label: (id) => label(run(id)[0]) };
  return chooser([control], (id) => draw(run(id)));
}
