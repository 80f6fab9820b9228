// How far the judging has come, and what can be done with the rows shown.

function drawProgress() {
  const tally = { "": 0, yes: 0, no: 0, unsure: 0 };
  for (const row of rows) tally[verdictOf(row)]++;
  const left = tally[""];
  const unlisted = [...unlistedKeys].filter((key) => valueIn(entries.get(key), "verdict")).length;
  byId("progress").textContent = `${counted(rows.length - left)} of ${counted(rows.length)} judged`
    + (unlisted ? `, and ${counted(unlisted)} not listed` : "");
  byId("tally").textContent = VERDICTS.map((verdict) => `${counted(tally[verdict])} ${verdict}`).join(" · ");
  const notDownloaded = keysNotDownloaded.size;
  byId("unsaved").textContent = notDownloaded ? `${counted(notDownloaded)} not downloaded` : "";
  inputById("undo").disabled = !done.length;

  byId("shown").textContent = `${counted(view.rows.length)} of ${counted(rows.length)}`;
  byId("nothing").hidden = view.rows.length > 0;
  byId("ending").textContent = !rows.length ? "There is nothing to judge."
    : left ? `End of the list. ${several(left, "row")} left to judge.` : "Every row is judged.";
  byId("resume").hidden = !left;
  byId("finish").hidden = !notDownloaded;

  byId("family").hidden = !view.family;
  byId("family-title").textContent = view.family && familyTitle(view.family);
  const atOnce = rowsToJudgeAtOnce().length;
  byId("at-once").hidden = !atOnce;
  const skipped = atOnce < view.rows.length ? " not judged" : "";
  byId("at-once-label").textContent = `Judge the ${several(atOnce, "row")}${skipped}:`;
}
