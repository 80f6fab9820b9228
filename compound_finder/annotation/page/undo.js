// Changes to entries, in steps that can be undone.

/**
 * @typedef {{key: string, before?: Entry, after?: Entry}} Change
 * @typedef {{label: string, changes: Change[], row?: Row}} Step
 */

/** @type {Step[]} */
const done = [];
/** @type {Step[]} */
const undone = [];

/** @param {Entry | undefined} one @param {Entry | undefined} other */
const isSameEntry = (one, other) =>
  !one === !other && FIELDS.every((field) => JSON.stringify(one?.[field]) === JSON.stringify(other?.[field]));

/** @param {string} listed @param {(entry: Entry) => Entry} edit @returns {Change[]} None if nothing changed. */
function changeEntry(listed, edit) {
  const key = entryKeyFor(listed);
  const before = freshEntry(key);
  const after = edit(before ?? { listed });
  if (isSameEntry(before, after)) return [];
  writeEntry(key, after);
  return [{ key, before, after }];
}

/** @param {Row} row @param {Field} field @param {string} value */
const setField = (row, field, value) =>
  valueIn(row.entry, field) === value ? [] : changeEntry(row.compound, (entry) => withValue(entry, field, value));

/** @param {Step} step */
function remember(step) {
  if (!step.changes.length) return;
  done.push(step);
  undone.length = 0;
}

/** Keeps what a download or another tab has done since. @param {Change} change @returns {Change} */
function reverseChange({ key, before, after }) {
  const now = freshEntry(key);
  let restored = before;
  if (now && !isSameEntry(now, after)) {
    restored = FIELDS.filter((field) => valueIn(now, field) === valueIn(after, field))
      .reduce((entry, field) => withValue(entry, field, valueIn(before, field)), now);
  }
  writeEntry(key, restored);
  return { key, before: now, after: restored };
}

/** @param {Step} step @returns {Step} The step that would bring it back. */
const reverseStep = (step) => ({ ...step, changes: [...step.changes].reverse().map(reverseChange) });
