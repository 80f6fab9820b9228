// What the user does to entries.

/** @param {string} verdict Empty to clear it. */
function judge(verdict) {
  const row = view.selected;
  if (!row) return say("No row is selected");
  const earlier = verdictOf(row);
  const label = `${row.compound}: ${verdict || "not judged"}`;
  remember({ label, row, changes: setField(row, "verdict", verdict) });
  say(earlier && earlier !== verdict ? `${label} (was ${earlier})` : label);
  if (verdict) view.selected = view.rows[selectedIndex() + 1];
  refresh();
  scrollToSelected();
}

/** Verdicts given one by one are only replaced when the filter asks for them by name. */
function rowsToJudgeAtOnce() {
  const filter = inputById("filter").value;
  if (VERDICTS.includes(filter)) return view.rows;
  const isNarrowed = view.found.length < rows.length || filter === "";
  return isNarrowed ? view.rows.filter((row) => !verdictOf(row)) : [];
}

/** @param {string} verdict */
function judgeAtOnce(verdict) {
  const changes = rowsToJudgeAtOnce().flatMap((row) => setField(row, "verdict", verdict));
  const label = `${several(changes.length, "row")}: ${verdict}`;
  remember({ label, changes, row: view.selected });
  say(label);
  refresh();
}

/** Stored at each key, and undone as one step. @param {Field} field */
function typeInto(field) {
  const row = view.selected;
  if (!row) return;
  const label = `${field === "corrected" ? "spelling" : field} of ${row.compound}`;
  const changes = setField(row, field, inputById(field).value.trim());
  const last = done.at(-1);
  if (last?.label === label && !undone.length) last.changes.push(...changes);
  else remember({ label, changes, row });
  drawProgress();
  drawRows();
}

/** @param {Step[]} from @param {Step[]} to @param {string} verb */
function takeBack(from, to, verb) {
  const step = from.pop();
  if (!step) return;
  to.push(reverseStep(step));
  say(`${verb} ${step.label}`);
  refresh();
  if (step.row) reveal(step.row);
}

const undo = () => takeBack(done, undone, "Undid");
const redo = () => takeBack(undone, done, "Redid");
