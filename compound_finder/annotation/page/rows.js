// The rows that the page came with, and the keys by which their spellings are known.

/**
 * @typedef {object} Row It also has a property for each measure.
 * @property {number} rank
 * @property {number} frequency
 * @property {string} compound
 * @property {string} structure
 * @property {string?} forms
 * @property {string?} modifier
 * @property {string?} head
 * @property {string?} abbreviation
 * @property {string?} source
 * @property {[string, string, string, number][]} examples Before, match, after and the document's number.
 * @property {string[]} keys Its own key, then those of its other spellings.
 * @property {string} spellings The keys, a line each, with a space on both sides.
 * @property {string} searchable Filled in by the first search.
 * @property {Entry | undefined} entry
 * @property {Row} [twin] Another row with the same key.
 *
 * @typedef {{hashes: number[], sentences: number}} Sketch
 * @typedef {Record<"compound" | "found_as" | "verdict" | "note" | "definition", string?>} FileRow
 */

/**
 * @type {{name: string, state: string, facts: string[], rankBy: string, columns: string[], rows: unknown[][],
 *   documents: string[], sketch: Sketch, given: FileRow[], meanings: Record<string, string>}}
 */
const data = JSON.parse(byId("data").textContent);

/** Case and hyphens do not tell compounds apart. @param {string} text */
const keyOf = (text) => text.normalize().toLowerCase().replace(/[\s\p{Pd}]+/gu, " ").replaceAll("’", "'").trim();

/** @type {Row[]} */
const rows = data.rows.map((cells) => {
  const row = /** @type {Row} */ (Object.fromEntries(data.columns.map((name, i) => [name, cells[i]])));
  return Object.assign(row, { keys: [keyOf(row.compound)], spellings: "", searchable: "", entry: undefined });
});

/** @type {Map<string, Row>} */
const rowByKey = new Map();
for (const row of rows) {
  row.twin = rowByKey.get(row.keys[0]);
  rowByKey.set(row.keys[0], row);
}
for (const row of rows) {
  for (const form of (row.forms ?? "").split(/ \(\d+\)(?:; |$)/)) {
    const key = form && form !== row.compound && keyOf(form);
    if (!key || rowByKey.has(key)) continue;
    rowByKey.set(key, row);
    row.keys.push(key);
  }
  row.spellings = ` ${row.keys.join(" \n ")} `;
}

/** @param {string} compound */
const rowNamed = (compound) => rowByKey.get(keyOf(compound));
