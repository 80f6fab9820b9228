"use strict";
// Corpus text only ever reaches the page as text nodes.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const rows = data.rows.map((cells) => Object.fromEntries(data.columns.map((name, i) => [name, cells[i]])));
const plain = (text) => text.toLowerCase().replace(/[\s-]+/g, " ");
for (const row of rows) row.searchable = plain(`${row.compound} ${(row.forms ?? "").replace(/\(\d+\)/g, "")}`);

const ROW_HEIGHT = 32;
const VERDICTS = ["yes", "no", "unsure"];
const WIDTHS = { rank: 68, compound: 0, verdict: 76, frequency: 70, documents: 66, termhood: 84, score: 74, pmi: 60 };
for (const name of ["keyness", "compositionality", "idiomaticity", data.rankBy]) {
  if (data.columns.includes(name)) WIDTHS[name] ??= 84;
}
const LABELS = { frequency: "Freq.", documents: "Docs", pmi: "PMI", compositionality: "Compos.", idiomaticity: "Idiom." };
const view = { rows, selected: rows[0], sortBy: "rank", direction: 1 };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}
const counted = (number) => number.toLocaleString("en");

// Verdicts: one stored item each, so that two open tabs cannot overwrite each other's work.

const STORE = `compound-finder/${data.state}/`;
const verdicts = new Map();

function withStorage(action) {
  try {
    action(localStorage);
  } catch {
    byId("warning").textContent = "This browser will not keep verdicts. Download them before you close the page.";
    byId("warning").hidden = false;
  }
}

function loadVerdicts() {
  withStorage((storage) => {
    verdicts.clear();
    for (const [key, verdict] of Object.entries(storage)) {
      if (key.startsWith(STORE) && VERDICTS.includes(verdict)) verdicts.set(key.slice(STORE.length), verdict);
    }
  });
}

const verdictOf = (row) => verdicts.get(row.compound) ?? "";

function judge(verdict) {
  const row = view.selected;
  if (!row) return;
  if (verdict) verdicts.set(row.compound, verdict);
  else verdicts.delete(row.compound);
  withStorage((storage) =>
    verdict ? storage.setItem(STORE + row.compound, verdict) : storage.removeItem(STORE + row.compound));
  move(verdict ? 1 : 0);
}

function download() {
  // A spreadsheet would run a cell that starts like a formula.
  const cell = (text) => `"${text.replace(/^(?=[=+\-@])/, "'").replaceAll('"', '""')}"`;
  const lines = rows.filter(verdictOf).map((row) => `${row.rank},${cell(row.compound)},${verdictOf(row)}\r\n`);
  const file = new Blob(["\ufeffrank,compound,verdict\r\n", ...lines], { type: "text/csv" });
  Object.assign(element("a", ""), { href: URL.createObjectURL(file), download: "verdicts.csv" }).click();
}

// The table: only the rows in sight exist.

function sized(cell, name) {
  cell.style.setProperty("--width", `${WIDTHS[name]}px`);
  return cell;
}

function cellText(row, name) {
  const value = name === "verdict" ? verdictOf(row) : row[name];
  if (typeof value !== "number") return value ?? "";
  if (["rank", "frequency", "documents", "standalone", "parts"].includes(name)) return counted(value);
  return name === "score" ? counted(Math.round(value)) : value.toFixed(2);
}

function drawHead() {
  byId("head").replaceChildren(...Object.keys(WIDTHS).map((name) => {
    const button = element("button", name, LABELS[name] ?? name[0].toUpperCase() + name.slice(1));
    Object.assign(button, { role: "columnheader", title: `Sort by ${name}` });
    if (name === view.sortBy) button.ariaSort = view.direction > 0 ? "ascending" : "descending";
    button.onclick = () => {
      const first = ["rank", "compound", "verdict"].includes(name) ? 1 : -1;
      view.direction = name === view.sortBy ? -view.direction : first;
      view.sortBy = name;
      arrange();
    };
    return sized(button, name);
  }));
}

function drawRows() {
  const { scrollTop, clientHeight } = byId("scroller");
  const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - 5, 0);
  const inSight = view.rows.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 10);
  byId("rows").replaceChildren(...inSight.map((row, offset) => {
    const cells = Object.keys(WIDTHS).map((name) =>
      sized(Object.assign(element("span", name, cellText(row, name)), { role: "gridcell" }), name));
    const line = element("div", `row ${verdictOf(row)}`, ...cells);
    line.style.top = `${(first + offset) * ROW_HEIGHT}px`;
    return Object.assign(line, { role: "row", ariaSelected: row === view.selected, onclick: () => select(row) });
  }));
}

function arrange() {
  const query = plain(byId("search").value.trim());
  const wanted = byId("filter").value;
  const valueOf = (row) => (view.sortBy === "verdict" ? verdictOf(row) || null : row[view.sortBy]);
  const alphabet = new Intl.Collator("en");
  view.rows = rows.filter((row) => row.searchable.includes(query) && (wanted === "all" || verdictOf(row) === wanted));
  view.rows.sort((one, other) => {
    const a = valueOf(one), b = valueOf(other);
    if (a === null || b === null) return (a === null) - (b === null);
    return view.direction * (typeof a === "string" ? alphabet.compare(a, b) : a - b);
  });
  byId("rows").style.height = `${view.rows.length * ROW_HEIGHT}px`;
  byId("nothing").hidden = view.rows.length > 0;
  byId("shown").textContent = `${counted(view.rows.length)} of ${counted(rows.length)}`;
  drawHead();
  plots.forEach(drawCloud);
  select(view.rows[0]);
}

function select(row) {
  view.selected = row;
  const scroller = byId("scroller");
  const top = Math.max(view.rows.indexOf(row), 0) * ROW_HEIGHT;
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + 3 * ROW_HEIGHT - scroller.clientHeight));
  const given = rows.map(verdictOf).filter(Boolean);
  const each = VERDICTS.map((verdict) => `${counted(given.filter((v) => v === verdict).length)} ${verdict}`);
  byId("tally").textContent = each.join(" · ");
  drawRows();
  drawDetail();
  plots.forEach(drawPlot);
}

function move(step) {
  const place = view.rows.indexOf(view.selected) + step;
  select(view.rows[Math.min(Math.max(place, 0), view.rows.length - 1)]);
}

// The selected row.

function structureBoxes(structure) {
  const open = [element("span", "")];
  for (const token of structure.match(/[[\]]|[^[\] ]+/g) ?? []) {
    if (token === "[") open.push(open.at(-1).appendChild(element("span", "part")));
    else if (token !== "]") open.at(-1).append(element("span", "", token));
    else if (open.length > 1) open.pop();
  }
  return open[0].children;
}

function drawDetail() {
  const row = view.selected;
  byId("detail").style.visibility = row ? "" : "hidden";
  if (!row) return;
  byId("compound").textContent = row.compound;
  byId("structure").ariaLabel = row.structure;
  byId("structure").replaceChildren(...structureBoxes(row.structure));
  byId("forms").textContent = row.forms;
  for (const button of byId("buttons").children) button.ariaPressed = button.dataset.verdict === verdictOf(row);
  byId("lines").replaceChildren(...row.examples.map(([before, match, after, source]) =>
    element("p", "line", before, element("mark", "", match), after, element("cite", "", data.documents[source]))));
}

// Plots: the cloud is drawn once and kept; verdicts and the selection go on top.

const plots = [["pmi", "PMI"], ["compositionality", "Compositionality"]]
  .filter(([name]) => data.columns.includes(name))
  .map(([name, label]) => {
    const plot = { name, canvas: element("canvas", ""), cloud: element("canvas", ""), points: new Map() };
    byId("plots").append(element("figure", "", element("h3", "", `${label} by frequency`), plot.canvas));
    plot.canvas.onclick = ({ offsetX, offsetY }) => {
      let nearest, least = 20;
      for (const [row, [x, y]] of plot.points) {
        const distance = Math.hypot(x - offsetX, y - offsetY);
        if (distance < least) [nearest, least] = [row, distance];
      }
      if (nearest) select(nearest);
    };
    return plot;
  });

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const extent = (values) => values.reduce(([low, high], v) => [Math.min(low, v), Math.max(high, v)], [Infinity, -Infinity]);

function penFor(canvas, { clientWidth, clientHeight }) {
  canvas.width = Math.max(clientWidth * devicePixelRatio, 1);
  canvas.height = Math.max(clientHeight * devicePixelRatio, 1);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

function dot(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function drawCloud(plot) {
  const pen = penFor(plot.cloud, plot.canvas);
  const { clientWidth: width, clientHeight: height } = plot.canvas;
  const hasValue = (row) => row[plot.name] !== null && row.frequency > 0;
  const all = rows.filter(hasValue);
  if (!all.length) return;
  const [fewest, most] = extent(all.map((row) => row.frequency));
  const [least, greatest] = extent(all.map((row) => row[plot.name]));
  const step = [0.1, 0.2, 0.5, 1, 2, 5, 10].find((size) => greatest - least <= 5 * size) ?? 20;
  const low = Math.floor(least / step), high = Math.floor(greatest / step) + 1;
  const x = (frequency) => 44 + (width - 60) * Math.log(frequency / fewest) / (Math.log(most / fewest) || 1);
  const y = (value) => height - 24 - (height - 36) * (value / step - low) / (high - low);

  Object.assign(pen, { font: "11px system-ui, sans-serif", textBaseline: "middle", textAlign: "right" });
  for (let tick = low; tick <= high; tick++) {
    pen.fillStyle = colour("line");
    pen.fillRect(32, y(tick * step), width, 1);
    pen.fillStyle = colour("quiet");
    pen.fillText(+(tick * step).toFixed(1), 26, y(tick * step));
  }
  pen.textAlign = "center";
  for (let power = 1; power <= most; power *= 10) {
    for (const tick of (most / fewest > 500 ? [1] : [1, 2, 5]).map((digit) => digit * power)) {
      if (tick >= fewest && tick <= most) pen.fillText(counted(tick), x(tick), height - 8);
    }
  }
  plot.points = new Map(view.rows.filter(hasValue).map((row) => [row, [x(row.frequency), y(row[plot.name])]]));
  Object.assign(pen, { fillStyle: colour("accent"), globalAlpha: plot.points.size > 3000 ? 0.12 : 0.3 });
  for (const point of plot.points.values()) {
    dot(pen, point, 2.5);
    pen.fill();
  }
}

function drawPlot(plot) {
  const pen = penFor(plot.canvas, plot.canvas);
  pen.drawImage(plot.cloud, 0, 0, plot.canvas.clientWidth, plot.canvas.clientHeight);
  const colours = Object.fromEntries(VERDICTS.map((verdict) => [verdict, colour(verdict)]));
  for (const [row, point] of plot.points) {
    if (!verdictOf(row)) continue;
    pen.fillStyle = colours[verdictOf(row)];
    dot(pen, point, 3.2);
    pen.fill();
  }
  if (!plot.points.has(view.selected)) return;
  Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: 2 });
  dot(pen, plot.points.get(view.selected), 6);
  pen.stroke();
}

// Wiring.

const KEYS = new Map(Object.entries({
  y: () => judge("yes"), n: () => judge("no"), u: () => judge("unsure"), c: () => judge(""),
  arrowdown: () => move(1), j: () => move(1), arrowup: () => move(-1), k: () => move(-1),
  pagedown: () => move(15), pageup: () => move(-15), home: () => move(-Infinity), end: () => move(Infinity),
  "/": () => byId("search").select(),
}));

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId("filter")) return;
  if (event.target === byId("search")) {
    if (["Enter", "ArrowDown"].includes(event.key)) {
      event.preventDefault();
      byId("scroller").focus();
    }
  } else if (KEYS.has(event.key.toLowerCase())) {
    event.preventDefault();
    KEYS.get(event.key.toLowerCase())();
  }
});
addEventListener("resize", () => { plots.forEach(drawCloud); move(0); });
addEventListener("storage", () => { loadVerdicts(); move(0); });
byId("scroller").onscroll = drawRows;
byId("search").oninput = arrange;
byId("filter").onchange = () => { arrange(); byId("scroller").focus(); };
byId("download").onclick = download;
for (const button of byId("buttons").children) {
  button.className = button.dataset.verdict;
  button.onclick = () => judge(button.dataset.verdict === verdictOf(view.selected) ? "" : button.dataset.verdict);
}

document.title = byId("title").textContent = `Noun compounds in ${data.name}`;
byId("facts").textContent = data.facts.join(" · ");
loadVerdicts();
arrange();
// After a reload, go on where the judging stopped.
select(rows.find((row) => !verdictOf(row)) ?? rows[0]);
