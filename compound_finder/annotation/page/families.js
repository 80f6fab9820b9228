// From a compound to its parts and relatives. Each move is a step in the browser's history.

/** @typedef {{kind: "containing" | "head" | "modifier", words: string}} Family */

/** @param {Family} family */
const familyTitle = ({ kind, words }) => (kind === "containing" ? `Containing “${words}”` : `With the ${kind} “${words}”`);

/** Rows by their head and by their modifier, made on first use. @type {Record<string, Map<string, Row[]>>} */
const rowsByPart = {};

/** @param {Family} family @returns {Row[]} */
function membersOf({ kind, words }) {
  if (kind === "containing") {
    const wanted = (rowNamed(words)?.keys ?? [keyOf(words)]).map((key) => ` ${key} `);
    return rows.filter((row) => row.head === words || wanted.some((key) => row.spellings.includes(key)));
  }
  if (!rowsByPart[kind]) {
    const groups = (rowsByPart[kind] = new Map());
    for (const row of rows) {
      const part = row[kind]?.toLowerCase();
      if (part) groups.get(part)?.push(row) ?? groups.set(part, [row]);
    }
  }
  return rowsByPart[kind].get(words.toLowerCase()) ?? [];
}

/** @param {Family} family */
function openFamily(family) {
  if (JSON.stringify(family) !== JSON.stringify(view.family)) {
    history.replaceState(currentPlace(), "");
    inputById("search").value = "";
    inputById("filter").value = "all";
    view.family = family;
    arrange((family.kind === "containing" && rowNamed(family.words)) || view.selected);
    history.pushState(currentPlace(), "");
  }
  focusList();
}

/** Each word and each box leads to its own row, if it has one, among the compounds that contain it. */
function structureBoxes(structure) {
  const leadsTo = (words) => (event) => {
    event.stopPropagation();
    openFamily({ kind: "containing", words });
  };
  const open = [element("span", "")];
  for (const token of structure.match(/[[\]]|[^[\] ]+/g) ?? []) {
    const box = open[open.length - 1];
    if (token === "[") {
      open.push(box.appendChild(element("span", "part")));
    } else if (token !== "]") {
      box.append(actionButton(token, leadsTo(token)));
    } else if (open.length > 1) {
      const words = [...box.querySelectorAll("button")].map((word) => word.textContent).join(" ");
      Object.assign(box, { onclick: leadsTo(words), title: familyTitle({ kind: "containing", words }) });
      open.pop();
    }
  }
  return open[0].children;
}

/** @param {Row} row */
function familyLinks(row) {
  /** @param {string} label @param {Family["kind"]} kind @param {string?} words */
  const relatives = (label, kind, words) => {
    const others = words ? membersOf({ kind, words }).length - 1 : 0;
    return words && others > 0 ? [actionButton(`${label} (${counted(others)})`, () => openFamily({ kind, words }))] : [];
  };
  // The keyboard reaches single words in the boxes, and longer parts here.
  const parts = [row.modifier ?? "", row.head ?? ""].filter((part) => part.includes(" "));
  return [
    ...parts.map((words) => actionButton(words, () => openFamily({ kind: "containing", words }))),
    ...relatives("Longer", "containing", row.compound),
    ...relatives("Same head", "head", row.head),
    ...relatives("Same modifier", "modifier", row.modifier),
  ];
}
