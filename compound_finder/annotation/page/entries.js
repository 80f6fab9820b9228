// What the user says of each compound: one stored item each, so that two tabs cannot overwrite each other's work.

/**
 * Each field is a list: its value now, and then the values that it has had in files, the latest first.
 * @typedef {"verdict" | "corrected" | "note" | "definition"} Field
 * @typedef {{listed: string} & Partial<Record<Field, string[]>>} Entry
 */

/** @type {Field[]} */
const FIELDS = ["verdict", "corrected", "note", "definition"];
const VERDICTS = ["yes", "no", "unsure"];
const ENTRY_PREFIX = `${CORPUS}/`;
/** @type {Map<string, Entry>} */
const entries = new Map();
/** @type {Set<string>} */
const keysNotDownloaded = new Set();
/** Those that no row of this list has. @type {Set<string>} */
const unlistedKeys = new Set();

/** @param {Entry | undefined} entry @param {Field} field */
const valueIn = (entry, field) => entry?.[field]?.[0] ?? "";
/** @param {Entry} entry @param {Field} field */
const isFiled = (entry, field) => valueIn(entry, field) === (entry[field]?.[1] ?? "");
/** @param {Entry} entry */
const isDownloaded = (entry) => FIELDS.every((field) => isFiled(entry, field));
/** @param {Entry} entry */
const saysSomething = (entry) => FIELDS.some((field) => valueIn(entry, field));

/** The spelling shown may have been another when the row was judged. @param {Row} row */
const entryKeyOf = (row) => (row.keys.length > 1 && row.keys.find((key) => entries.has(key))) || row.keys[0];
/** @param {Row} row */
const verdictOf = (row) => row.entry?.verdict?.[0] ?? "";

/** @param {string} compound */
function entryKeyFor(compound) {
  const row = rowNamed(compound);
  return row ? entryKeyOf(row) : keyOf(compound);
}

/** @param {Entry} entry @param {Field} field @param {string} value @returns {Entry} */
const withValue = (entry, field, value) => ({ ...entry, [field]: [value, ...(entry[field] ?? []).slice(1)] });

/** Notes that a file has this value. @param {Entry} entry @param {Field} field @param {string} value @returns {Entry} */
function withFiled(entry, field, value) {
  const [now = "", ...filed] = entry[field] ?? [];
  return { ...entry, [field]: [now, value, ...filed.filter((earlier) => earlier !== value)] };
}

/** Rows point at their entries, which keeps a pass over 50,000 of them quick. @param {Entry | undefined} entry */
function holdEntry(key, entry) {
  if (entry) entries.set(key, entry);
  else entries.delete(key);
  if (entry && !isDownloaded(entry)) keysNotDownloaded.add(key);
  else keysNotDownloaded.delete(key);
  if (!rowByKey.has(key)) unlistedKeys.add(key);
  for (let row = rowByKey.get(key); row; row = row.twin) row.entry = entries.get(entryKeyOf(row));
}

// A stored entry is a list, since names would fill the browser's few megabytes before 50,000 rows are judged.

/** @param {string} key */
function readEntry(key) {
  const item = stored(ENTRY_PREFIX + key);
  if (!Array.isArray(item)) return holdEntry(key, undefined);
  /** @type {Entry} */
  const entry = { listed: item[0] };
  FIELDS.forEach((field, i) => item[i + 1] && (entry[field] = item[i + 1]));
  holdEntry(key, entry);
}

/** @param {string} key @param {Entry | undefined} entry */
function writeEntry(key, entry) {
  holdEntry(key, entry);
  const used = FIELDS.slice(0, FIELDS.findLastIndex((field) => entry?.[field]) + 1);
  store(ENTRY_PREFIX + key, entry && [entry.listed, ...used.map((field) => entry[field])]);
}

/** With whatever another tab has only just written. @param {string} key */
function freshEntry(key) {
  if (!storageFailed) readEntry(key);
  return entries.get(key);
}

function readEntries() {
  for (const name of storedNames(ENTRY_PREFIX)) readEntry(name.slice(ENTRY_PREFIX.length));
}
