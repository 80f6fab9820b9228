// Which rows are shown, in what order, and the user's place among them.

/** @typedef {{query: string, filter: string, sortBy: string, direction: number, family: Family?,
 *   compound: string?, scrollTop: number}} Place */

const view = {
  /** Those that the search and the family let through, sorted. Judging does not reorder them. */
  found: rows,
  /** Those of them that the filter lets through. */
  rows,
  /** None at the end of the list. @type {Row | undefined} */
  selected: undefined,
  /** @type {Family?} */
  family: null,
  sortBy: "rank",
  direction: 1,
};
const PLACE_ITEM = `${CORPUS}:place:${location.pathname}`;
const ALPHABET = new Intl.Collator("en");
const PLAIN_LETTERS = { ı: "i", ø: "o", ł: "l", đ: "d", ß: "ss", æ: "ae", œ: "oe" };

/** @param {string} text */
const withoutAccents = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[ıøłđßæœ]/g, (letter) => PLAIN_LETTERS[letter]);

/** @param {Row} row @param {string} query */
function matchesQuery(row, query) {
  row.searchable ||= withoutAccents(row.spellings + (row.abbreviation ? `\n${keyOf(row.abbreviation)}` : ""));
  if (row.searchable.includes(query)) return true;
  const corrected = valueIn(row.entry, "corrected");
  return corrected !== "" && withoutAccents(keyOf(corrected)).includes(query);
}

/** @param {Row} one @param {Row} other */
function compareRows(one, other) {
  const a = view.sortBy === "verdict" ? verdictOf(one) || null : one[view.sortBy];
  const b = view.sortBy === "verdict" ? verdictOf(other) || null : other[view.sortBy];
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return view.direction * (typeof a === "string" ? ALPHABET.compare(a, b) : a - b);
}

/** @param {Row} [kept] Stays whatever its verdict. */
function applyFilter(kept) {
  const wanted = inputById("filter").value;
  view.rows = wanted === "all" ? view.found : view.found.filter((row) => row === kept || verdictOf(row) === wanted);
}

/** After the search, family, filter or order has changed. @param {Row} [preferred] */
function arrange(preferred) {
  const query = withoutAccents(keyOf(inputById("search").value));
  view.found = (view.family ? membersOf(view.family) : rows).filter((row) => !query || matchesQuery(row, query));
  view.found.sort(compareRows);
  applyFilter();
  drawSorting();
  drawClouds();
  drawProgress();
  select(preferred && view.rows.includes(preferred) ? preferred : view.rows[0]);
}

/** After entries have changed. A selected row that leaves the list hands on to the next. */
function refresh(selected = view.selected) {
  applyFilter(isEditing() ? selected : undefined);
  if (selected && !view.rows.includes(selected)) {
    const shown = new Set(view.rows);
    selected = view.found.slice(view.found.indexOf(selected) + 1).find((row) => shown.has(row));
  }
  drawProgress();
  drawVerdictDots();
  select(selected, selected !== view.selected);
}

/** @param {Row | undefined} row */
function select(row, scrollToIt = true) {
  view.selected = row;
  byId("rows").style.height = `${view.rows.length * ROW_HEIGHT}px`;
  if (scrollToIt) scrollToSelected();
  drawRows();
  drawDetail();
  drawPlots();
}

const selectedIndex = () => (view.selected ? view.rows.indexOf(view.selected) : view.rows.length);

/** @param {number} step */
function move(step) {
  select(view.rows[Math.min(Math.max(selectedIndex() + step, 0), view.rows.length - 1)]);
}

/** Selects a row, and widens the list if that hides it. @param {Row | undefined} row */
function reveal(row) {
  if (!row || view.rows.includes(row)) return select(row);
  if (!view.found.includes(row)) {
    inputById("search").value = "";
    view.family = null;
  }
  if (inputById("filter").value !== verdictOf(row)) inputById("filter").value = "all";
  arrange(row);
}

/** @returns {Place} */
function currentPlace() {
  const { sortBy, direction, family } = view;
  const [query, filter] = [inputById("search").value, inputById("filter").value];
  const compound = view.selected?.compound ?? null;
  return { query, filter, sortBy, direction, family, compound, scrollTop: byId("scroller").scrollTop };
}

/** @param {Place} place */
function goTo({ query, filter, sortBy, direction, family, compound, scrollTop }) {
  inputById("search").value = query;
  inputById("filter").value = filter;
  Object.assign(view, { family }, COLUMNS.includes(sortBy) && { sortBy, direction });
  const row = compound === null ? undefined : rowNamed(compound) ?? firstUnjudged();
  arrange(row);
  byId("scroller").scrollTop = scrollTop;
  if (!row || view.found.includes(row)) refresh(row);
  select(row && view.selected);
}

const firstUnjudged = () => rows.find((row) => !verdictOf(row));

// The place belongs to the tab, so two tabs can be at different rows.

function keepPlace() {
  withStorage(() => sessionStorage.setItem(PLACE_ITEM, JSON.stringify(currentPlace())));
}

function resumePlace() {
  const place = withStorage(() => JSON.parse(sessionStorage.getItem(PLACE_ITEM) ?? "null"));
  // Without its step in the tab's history, a family would have no way back.
  if (place) goTo({ ...place, family: history.state?.family ? place.family : null });
  else arrange(firstUnjudged());
}
