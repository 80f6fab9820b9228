// Verdicts that leave the page in a download, or come in: from a file, with the page, or from release 0.1.0.

const LARGEST_FILE_MB = 50;
const OLD_ITEM = /^compound-finder\/([^/]*)\/(.+)$/s;
const NEARLY_ALL = 0.9;
const FEWEST_TO_RECOGNISE = 3;

/** Those of the rows, then those of compounds that this list lacks. @returns {[Entry, Row?][]} */
function allEntries() {
  /** @type {[Entry, Row?][]} */
  const found = [];
  for (const [key, entry] of entries) {
    const row = rowByKey.get(key);
    if (!row || entryKeyOf(row) === key) found.push([entry, row]);
  }
  return found;
}

function download() {
  const rankOf = (row) => row?.rank ?? Number.MAX_SAFE_INTEGER;
  const wanted = allEntries().filter(([entry]) => saysSomething(entry))
    .sort((one, other) => rankOf(one[1]) - rankOf(other[1]));
  const text = csvOf(wanted.map(([entry, row]) => {
    const [verdict, corrected, note, definition] = FIELDS.map((field) => valueIn(entry, field));
    const listed = row?.compound ?? entry.listed;
    return [row?.rank ?? "", corrected || listed, verdict, note, definition, listed];
  }));
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(element("a", ""), { href, download: "verdicts.csv" }).click();
  for (const [key, entry] of entries) {
    const unsaved = FIELDS.filter((field) => !isFiled(entry, field));
    if (!unsaved.length) continue;
    writeEntry(key, unsaved.reduce((sum, field) => withFiled(sum, field, valueIn(entry, field)), freshEntry(key) ?? entry));
  }
  say(`Downloaded ${several(wanted.length, "row")}`);
  refresh();
}

/** @param {FileRow} fileRow */
const listedAs = (fileRow) => fileRow.found_as || fileRow.compound || "";

/** @param {FileRow} fileRow @param {(entry: Entry, field: Field, value: string) => Entry} mergeField */
function mergeRow(fileRow, mergeField) {
  const { compound, verdict, note, definition } = fileRow;
  const listed = listedAs(fileRow);
  const values = { verdict, note, definition, corrected: compound === listed ? "" : compound };
  const filled = FIELDS.filter((field) => values[field]);
  if (!filled.length) return [];
  return changeEntry(listed, (entry) => filled.reduce((sum, field) => mergeField(sum, field, values[field] ?? ""), entry));
}

/** @param {Entry} entry @param {Field} field @param {string} value */
const takenFromFile = (entry, field, value) => withFiled(withValue(entry, field, value), field, value);

/** The page may be older than the work in the browser: a value counts only once, and not against unsaved work. */
function mergeGiven() {
  let kept = 0;
  for (const fileRow of data.given) {
    mergeRow(fileRow, (entry, field, value) => {
      if (entry[field]?.includes(value, 1)) return entry;
      if (isFiled(entry, field) || valueIn(entry, field) === value) return takenFromFile(entry, field, value);
      kept++;
      return withFiled(entry, field, value);
    });
  }
  if (kept) notify(`This report came with other values than yours. Kept ${several(kept, "change")} made in this browser.`);
}

/** @param {FileRow[]} fileRows */
function refuseDisagreement(fileRows) {
  const seen = new Map();
  for (const fileRow of fileRows.filter((each) => each.verdict)) {
    const key = entryKeyFor(listedAs(fileRow));
    if (seen.has(key) && seen.get(key) !== fileRow.verdict) {
      throw new UnreadableFile(`its rows disagree on '${listedAs(fileRow).slice(0, 60)}'`);
    }
    seen.set(key, fileRow.verdict);
  }
}

/** @param {FileRow[]} fileRows @param {string} name @returns {string} What was done. */
function mergeFile(fileRows, name) {
  const filled = fileRows.filter((each) => each.verdict || each.note || each.definition || listedAs(each) !== each.compound);
  if (!filled.length) throw new UnreadableFile("no verdict is filled in");
  refuseDisagreement(filled);
  const changes = filled.flatMap((fileRow) => mergeRow(fileRow, takenFromFile));
  remember({ label: `loading ${name}`, changes });
  const differing = changes.filter(({ before, after }) => FIELDS.some((f) => valueIn(before, f) !== valueIn(after, f)));
  const changed = differing.filter(({ before }) => before && saysSomething(before)).length;
  const unlisted = filled.filter((each) => !rowNamed(listedAs(each))).length;
  return `Loaded ${name}: ${counted(differing.length - changed)} new, ${counted(changed)} changed, `
    + `${counted(filled.length - differing.length)} the same.`
    + (unlisted ? ` Not in this list, but kept for the download: ${counted(unlisted)}.` : "");
}

/** @param {File[]} files */
async function loadFiles(files) {
  for (const file of files) {
    try {
      if (file.size > LARGEST_FILE_MB * 1e6) throw new UnreadableFile(`it is larger than ${LARGEST_FILE_MB} MB`);
      notify(mergeFile(fileRowsOf(textOf(new Uint8Array(await file.arrayBuffer()))), file.name));
    } catch (error) {
      if (!(error instanceof UnreadableFile || error instanceof DOMException)) throw error;
      notify(`Nothing was loaded from ${file.name}: ${error.message.replace(/\.$/, "")}.`);
    }
  }
  refresh();
}

/** Release 0.1.0 kept verdicts under a state that changes with the path and the version. They are left in place. */
function adoptOldStores() {
  /** @type {Map<string, [string, string][]>} */
  const stores = new Map();
  for (const name of storedNames("compound-finder/")) {
    const [, state, compound] = name.match(OLD_ITEM) ?? [];
    const verdict = localStorage.getItem(name) ?? "";
    if (!compound || !VERDICTS.includes(verdict)) continue;
    if (!stores.has(state)) stores.set(state, []);
    stores.get(state)?.push([compound, verdict]);
  }
  for (const [state, verdicts] of stores) {
    const missing = () => verdicts.filter(([compound]) => !entries.has(entryKeyFor(compound)));
    const adopt = () => missing().flatMap(([compound, verdict]) =>
      changeEntry(compound, (entry) => withValue(entry, "verdict", verdict)));
    const listed = verdicts.filter(([compound]) => rowNamed(compound)).length;
    const declined = `${CORPUS}:declined:${state}`;
    if (state === data.state || (listed >= FEWEST_TO_RECOGNISE && listed >= NEARLY_ALL * verdicts.length)) {
      adopt();
    } else if (listed && missing().length && !stored(declined)) {
      notify(`This browser has ${several(verdicts.length, "verdict")} from an older report, ${counted(listed)} of them `
        + `on this list, such as “${verdicts.find(([compound]) => rowNamed(compound))?.[0]}”.`, {
        "Use them"() {
          remember({ label: "using older verdicts", changes: adopt() });
          refresh();
        },
        "Not for this corpus": () => store(declined, true),
      });
    }
  }
}
