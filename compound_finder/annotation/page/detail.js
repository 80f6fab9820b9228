// The selected row: its structure, its sentences and the user's own words on it.

/** @type {Field[]} */
const TYPED_FIELDS = ["note", "corrected", "definition"];
/** @type {Row | undefined} */
let rowInDetail;

const isEditing = () => byId("fields").contains(document.activeElement);

function drawDetail() {
  const row = view.selected;
  byId("about").hidden = !row;
  byId("end").hidden = Boolean(row);
  for (const button of buttonsIn("buttons")) {
    button.disabled = !row;
    if (button.value) button.ariaPressed = `${Boolean(row) && button.value === (row && verdictOf(row))}`;
  }
  const isAnotherRow = row !== rowInDetail;
  rowInDetail = row;
  if (!row) return;
  for (const field of TYPED_FIELDS) {
    const value = valueIn(row.entry, field);
    if (isAnotherRow || inputById(field).value.trim() !== value) inputById(field).value = value;
  }
  if (!isAnotherRow) return;
  byId("compound").textContent = row.compound;
  byId("structure").replaceChildren(...structureBoxes(row.structure ?? row.compound));
  byId("relatives").replaceChildren(...familyLinks(row));
  byId("forms").textContent = [row.forms, row.abbreviation && `abbreviated ${row.abbreviation}`].filter(Boolean).join(" · ");
  byId("lines").replaceChildren(...row.examples.map(([before, match, after, source]) =>
    element("p", "line", before, element("mark", "", match), after, element("cite", "", data.documents[source]))));
  byId("lines").scrollTop = 0;
}

/** @param {number} direction */
function scrollSentences(direction) {
  byId("lines").scrollTop += direction * byId("lines").clientHeight * 0.7;
}
