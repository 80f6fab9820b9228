// The keyboard. A word typed outside the search box is a search, even if its first letters are commands.

const JUDGING_KEYS = new Map([["y", "yes"], ["n", "no"], ["u", "unsure"], ["c", ""]]);
const MOVING_KEYS = new Map(Object.entries({
  arrowdown: 1, j: 1, arrowup: -1, k: -1, pagedown: 15, pageup: -15, home: -Infinity, end: Infinity,
}));
const TYPING_PAUSE_MS = 700;
// No word starts with more of those letters than "junction" does, or with the same one twice.
const START_OF_A_WORD = /^(?!(.)\1).{1,4}$/;

/** The letters that were taken for commands since the last pause, and how things stood before them. */
let burst = { letters: "", time: -Infinity, steps: 0, row: view.selected };

/** @param {string} letter @param {number} time */
function noteLetter(letter, time) {
  if (!burst.letters || time - burst.time > TYPING_PAUSE_MS) burst = { letters: "", time, steps: done.length, row: view.selected };
  Object.assign(burst, { letters: burst.letters + letter, time });
}

/** The browser then types the key itself into the box. @param {number} time */
function startSearch(time) {
  const isWord = time - burst.time <= TYPING_PAUSE_MS && START_OF_A_WORD.test(burst.letters);
  if (isWord) {
    const mistaken = done.splice(burst.steps).reverse();
    mistaken.forEach(reverseStep);
    if (mistaken.length) say("That was the start of a search, so nothing was judged");
    view.selected = burst.row;
    refresh();
  }
  inputById("search").focus();
  inputById("search").value = isWord ? burst.letters : "";
}

/** @param {KeyboardEvent} event */
function onKeyInField(event) {
  const isSearch = event.target === byId("search");
  const leaves = (event.key === "Enter" && !event.shiftKey) || event.key === (isSearch ? "ArrowDown" : "Escape");
  if (!leaves || event.isComposing) return;
  event.preventDefault();
  focusList();
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function commandFor({ key, shiftKey, repeat, target }) {
  const name = key.toLowerCase();
  const [verdict, step] = [JUDGING_KEYS.get(name), MOVING_KEYS.get(name)];
  if (verdict !== undefined) return () => repeat || judge(verdict);
  if (step && key.length > 1 && target === byId("lines")) return undefined;
  if (step) return shiftKey && name.startsWith("arrow") ? () => scrollSentences(step) : () => move(step);
  if (key === "/") return () => inputById("search").select();
  if (key === "?") return showHelp;
  if (target !== byId("scroller") && target !== document.body) return repeat && key === "Enter" ? () => {} : undefined;
  if (key === " ") return () => scrollSentences(shiftKey ? -1 : 1);
  if (key === "Enter") return () => repeat || byId("note").focus();
  return undefined;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.key === "Shift" || helpDialog.open) return;
  if (target.matches("input, textarea, select")) return onKeyInField(event);
  const isLetter = /^[\p{L}\d]$/u.test(event.key);
  if (event.ctrlKey || event.metaKey || event.altKey) {
    burst.letters = "";
    if (event.key.toLowerCase() !== "z" || event.altKey) return;
    event.preventDefault();
    return event.shiftKey ? redo() : undo();
  }
  const command = commandFor(event);
  if (isLetter && !command) startSearch(event.timeStamp);
  if (isLetter && command) noteLetter(event.key, event.timeStamp);
  else burst.letters = "";
  if (!command) return;
  event.preventDefault();
  command();
}

const helpDialog = /** @type {HTMLDialogElement} */ (byId("help"));
const showHelp = () => helpDialog.showModal();
