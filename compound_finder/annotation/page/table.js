// The table. Only the rows in sight exist.

const ROW_HEIGHT = 32;
const WIDTHS = { rank: 60, verdict: 72, frequency: 60, documents: 58, score: 66, pmi: 56, abbreviation: 72, source: 170 };
const LABELS = {
  frequency: "Freq.", documents: "Docs", pmi: "PMI", compositionality: "Compos.", idiomaticity: "Idiom.",
  abbreviation: "Abbr.",
};
const TEXT_COLUMNS = ["compound", "verdict", "abbreviation", "source"];
const COUNT_COLUMNS = ["rank", "frequency", "documents", "standalone", "parts", "contexts", "score"];
const COLUMNS = [...new Set([
  "rank", "compound", "verdict", data.rankBy, "termhood", "frequency", "documents", "score", "pmi", "keyness",
  "compositionality", "idiomaticity", "abbreviation", "source",
])].filter(isWorthAColumn);

/** @param {string} name */
function isWorthAColumn(name) {
  if (name === "source") return rows.some((row) => row.source !== rows[0].source);
  return ["rank", "compound", "verdict"].includes(name) || rows.some((row) => (row[name] ?? "") !== "");
}

const labelOf = (name) => LABELS[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {string} name @param {string} role @param {Node | string} content */
function tableCell(name, role, content) {
  const cell = element("span", TEXT_COLUMNS.includes(name) ? `${name} text` : name, content);
  cell.style.setProperty("--width", `${WIDTHS[name] ?? 90}px`);
  return Object.assign(cell, { role });
}

/** @param {Row} row @param {string} name */
function cellText(row, name) {
  if (name === "verdict") return verdictOf(row);
  if (name === "compound") return valueIn(row.entry, "corrected") || row.compound;
  if (typeof row[name] !== "number") return row[name] ?? "";
  return COUNT_COLUMNS.includes(name) ? counted(Math.round(row[name])) : row[name].toFixed(2);
}

/** Drawn once, so that sorting leaves the focus where it is. */
function drawHead() {
  byId("head").append(...COLUMNS.map((name) => {
    const button = actionButton(labelOf(name), () => {
      const first = name === "rank" || TEXT_COLUMNS.includes(name) ? 1 : -1;
      view.direction = name === view.sortBy ? -view.direction : first;
      view.sortBy = name;
      arrange();
    });
    button.title = data.meanings[name] ?? `Sort by ${name}`;
    return tableCell(name, "columnheader", button);
  }));
  byId("meanings").append(...COLUMNS.filter((name) => data.meanings[name])
    .flatMap((name) => [element("dt", "", labelOf(name)), element("dd", "", data.meanings[name])]));
}

function drawSorting() {
  COLUMNS.forEach((name, i) => {
    byId("head").children[i].ariaSort = name !== view.sortBy ? null : view.direction > 0 ? "ascending" : "descending";
  });
}

function drawRows() {
  const scroller = byId("scroller");
  const first = Math.max(Math.floor(scroller.scrollTop / ROW_HEIGHT) - 5, 0);
  const inSight = view.rows.slice(first, first + Math.ceil(scroller.clientHeight / ROW_HEIGHT) + 10);
  byId("rows").replaceChildren(...inSight.map((row, offset) => {
    const cells = COLUMNS.map((name) => tableCell(name, "gridcell", cellText(row, name)));
    const line = element("div", `row ${verdictOf(row)}`, ...cells);
    line.classList.toggle("annotated", FIELDS.some((field) => field !== "verdict" && valueIn(row.entry, field)));
    line.style.top = `${(first + offset) * ROW_HEIGHT}px`;
    if (row === view.selected) line.id = "selected";
    const onclick = () => select(row);
    return Object.assign(line, { role: "row", ariaRowIndex: first + offset + 2, ariaSelected: row === view.selected, onclick });
  }));
  scroller.ariaRowCount = `${view.rows.length + 1}`;
  if (byId("selected")) scroller.setAttribute("aria-activedescendant", "selected");
  else scroller.removeAttribute("aria-activedescendant");
}

function scrollToSelected() {
  const scroller = byId("scroller");
  const top = selectedIndex() * ROW_HEIGHT;
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + 3 * ROW_HEIGHT - scroller.clientHeight));
}
