// Wiring, and the first drawing.

/** A double click acts once, and leaves no focus for Space to act on again. @param {() => void} action */
const once = (action) => (/** @type {MouseEvent} */ event) => {
  if (event.detail <= 1) action();
  const button = /** @type {HTMLButtonElement} */ (event.currentTarget);
  if (event.detail || button.disabled || !button.offsetParent) focusList();
};

for (const button of buttonsIn("buttons")) button.onclick = once(() => judge(button.value));
for (const button of buttonsIn("at-once")) button.onclick = once(() => judgeAtOnce(button.value));
for (const field of TYPED_FIELDS) byId(field).oninput = () => typeInto(field);
byId("download").onclick = byId("finish").onclick = once(download);
byId("resume").onclick = once(() => reveal(firstUnjudged()));
byId("back").onclick = once(() => history.back());
byId("load").onclick = once(() => byId("file").click());
byId("show-help").onclick = showHelp;
byId("undo").onclick = (event) => {
  undo();
  if (event.detail || !done.length) focusList();
};
byId("scroller").onscroll = drawRows;
addEventListener("keydown", onKey);
addEventListener("pointerdown", () => (burst.letters = ""));

// Clearing a search returns to the row it started from, unless another was picked among the results.
/** @type {{from?: Row, to?: Row}} */
let searched = {};
byId("search").oninput = () => {
  const from = view.selected === searched.to ? searched.from : view.selected;
  arrange(inputById("search").value.trim() ? undefined : from);
  searched = { from, to: view.selected };
};

// Each typed letter may change the filter, so the focus stays until Enter.
let isTypingInFilter = false;
byId("filter").onkeydown = () => (isTypingInFilter = true);
byId("filter").onpointerdown = byId("filter").onblur = () => (isTypingInFilter = false);
byId("filter").onchange = () => {
  arrange(view.selected);
  if (!isTypingInFilter) focusList();
};

byId("file").onchange = () => {
  loadFiles([...inputById("file").files ?? []]);
  inputById("file").value = "";
};
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  loadFiles([...event.dataTransfer.files]);
});

let refreshTimer = 0;
addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(ENTRY_PREFIX)) return;
  readEntry(key.slice(ENTRY_PREFIX.length));
  // Another tab may judge thousands of rows at once.
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(() => refresh(), 20);
});
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || storageFailed) return;
  readEntries();
  refresh();
});
addEventListener("popstate", ({ state }) => state && goTo(state));
addEventListener("pagehide", keepPlace);
addEventListener("beforeunload", (event) => storageFailed && keysNotDownloaded.size && event.preventDefault());

function redrawPlots() {
  drawClouds();
  drawPlots();
}
const roomForPlots = matchMedia("(min-height: 760px)");
roomForPlots.onchange = () => (plotsPanel.open = roomForPlots.matches);
matchMedia("(prefers-color-scheme: dark)").onchange = redrawPlots;
byId("plots-title").onclick = () => setTimeout(redrawPlots);
addEventListener("resize", () => requestAnimationFrame(() => {
  redrawPlots();
  select(view.selected);
}));
new ResizeObserver(drawRows).observe(byId("scroller"));

document.title = byId("title").textContent = `Noun compounds in ${data.name}`;
byId("facts").textContent = data.facts.join(" · ");
plotsPanel.open = roomForPlots.matches;
plotsPanel.hidden = !plots.length;
readEntries();
adoptOldStores();
mergeGiven();
drawHead();
resumePlace();
