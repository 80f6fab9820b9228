// The file of verdicts: writing it, and reading it as a spreadsheet may have saved it.

const TYPED_VERDICTS = new Map(Object.entries({
  yes: "yes|y|x|true|1|1.0|ok|accept|accepted|keep|+|✓|✔",
  no: "no|n|false|0|0.0|reject|rejected|-|✗|✘",
  unsure: "unsure|u|?|maybe|not sure",
}).flatMap(([verdict, words]) => words.split("|").map((word) => [word, verdict])));
const COMPOUND_COLUMNS = ["compound", "term", "candidate"];

class UnreadableFile extends Error {}

/** @param {[number | string, ...string[]][]} lines */
function csvOf(lines) {
  // A spreadsheet would run a cell that starts like a formula.
  const cell = (text) => text && `"${text.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
  const body = lines.map(([rank, compound, verdict, ...rest]) => [rank, cell(compound), verdict, ...rest.map(cell)]);
  return ["\ufeffrank,compound,verdict,note,definition,found_as", ...body, ""].join("\r\n");
}

/** @param {Uint8Array} bytes */
function textOf(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  const text = new TextDecoder().decode(bytes);
  if (text.includes("\0")) throw new UnreadableFile("it is not text. Save it as CSV first");
  return text.includes("\ufffd") && bytes[0] !== 0xef ? new TextDecoder("windows-1252").decode(bytes) : text;
}

/** @param {string} text @param {string} delimiter */
function cellsOf(text, delimiter) {
  const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^${delimiter}\\r\\n]*))(${delimiter}|\\r\\n?|\\n|$)`, "gy");
  /** @type {string[][]} */
  const lines = [[]];
  for (const [, quoted, bare, end] of text.matchAll(cell)) {
    lines[lines.length - 1].push((quoted?.replaceAll('""', '"') ?? bare).replace(/^'(?=\s*[=+\-@])/, "").trim());
    if (end !== delimiter) lines.push([]);
  }
  return lines;
}

const columnName = (cell) => cell.toLowerCase().replaceAll(" ", "_");
const isVerdictColumn = (name) => name.includes("verdict") && !/(^|_)(notes?|comments?|reason|date|by)(_|$)/.test(name);

/** @param {string} text @returns {FileRow[]} */
function fileRowsOf(text) {
  for (const delimiter of ",;\t") {
    const lines = cellsOf(text, delimiter);
    const top = lines.findIndex((cells) => cells.some((cell) => COMPOUND_COLUMNS.includes(columnName(cell))));
    const names = lines[top]?.map(columnName) ?? [];
    const judges = names.filter(isVerdictColumn);
    if (!judges.length) continue;
    if (judges.length > 1) throw new UnreadableFile("it has several columns of verdicts. Give it to review instead");
    const compoundColumn = COMPOUND_COLUMNS.find((name) => names.includes(name));
    return lines.slice(top + 1).flatMap((cells, i) => {
      const [compound, typed, found_as, note, definition] = [compoundColumn, judges[0], "found_as", "note", "definition"]
        .map((name) => cells[names.indexOf(name)] ?? "");
      if (!compound) return [];
      const verdict = typed && TYPED_VERDICTS.get(typed.toLowerCase().replace(/[.!\ufe0f]+$/, ""));
      if (verdict === undefined) {
        throw new UnreadableFile(`row ${top + i + 2}: the verdict '${typed.slice(0, 40)}' is not yes, no or unsure`);
      }
      return [{ compound, verdict, found_as, note, definition }];
    });
  }
  throw new UnreadableFile("it needs the columns 'compound' and 'verdict'");
}
