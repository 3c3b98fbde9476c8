// The screening of the whole table: its progress, its controls and its report.

import { download, under } from "../core/api.js";
import { sizeOf } from "../core/collections.js";
import { byId, element, fill, withKey } from "../core/dom.js";
import { current, go, leadTo } from "../core/location.js";
import { failure, notice, Region } from "../core/states.js";
import { complain, say } from "../core/toast.js";
import { count, figure, moment } from "../core/words.js";
import { resultsTable, statusTabs } from "./table.js";

export const rows = new Region(byId("screened"));

const [run, changes, narrow, progress] = ["run", "changes", "narrow", "progress"].map(byId);
let shown = null;

run.addEventListener("click", () => (shown.stage === "running" ? shown.stop() : shown.run()));
changes.addEventListener("change", () => go({ changes: changes.checked ? "1" : "" }, { replace: true }));
narrow.addEventListener("input", () => showAll(shown));
byId("seen").addEventListener("click", async () => {
  if (await shown.run({ asSeen: true })) say("Marked as seen. From here on, “Only changes” shows what is new.");
});
for (const button of document.querySelectorAll("[data-format]")) button.addEventListener("click", () => report(button));

export function showAll(screening) {
  const { stage, results, changesOnly, collection } = (shown = screening);
  const { records } = sizeOf(collection);
  byId("screen-tools").hidden = false;
  byId("lists").hidden = stage === "ready";
  changes.checked = changesOnly;
  progress.hidden = stage !== "running";
  // Records that have not changed are not sent, so they cannot be counted.
  if (changesOnly) progress.removeAttribute("value");
  else progress.value = results.size / (records || 1);
  run.classList.toggle("primary", stage === "ready");
  fill(run, { ready: "Screen all", running: "Stop" }[stage] ?? "Screen again");
  fill(byId("screen-summary"), summaryOf(screening, records));
  keepingFocus(() => {
    fill(byId("start-review"), startReview(screening));
    fill(byId("statuses"), statusTabs(screening, current().status));
    rows.show(rowsOf(screening));
  });
}

function summaryOf({ stage, results, changesOnly, began }, records) {
  const arrived = count(results.size, "record");
  const soFar = changesOnly ? `${arrived} changed` : `${figure(results.size)} of ${count(records, "record")}`;
  if (stage === "ready") return null;
  if (stage === "running") return `Screening… ${soFar}`;
  if (stage !== "done") return element("b.problem", {}, `Not finished: ${soFar}. The others were not checked.`);
  return [element("b", {}, changesOnly ? `${soFar} since last seen` : `${arrived} screened`), `, at ${moment(began)}`];
}

function startReview(screening) {
  const [first] = screening.queue();
  return first && withKey("n", leadTo(element("a.button.primary", {}, "Start review"), { client: first.id }));
}

function rowsOf(screening) {
  const { records, pages } = sizeOf(screening.collection);
  if (screening.stage === "ready") {
    return notice("Ready to screen", `${count(records, "record")} will be looked for in ${count(pages, "page")}.`);
  }
  const failed = screening.stage === "failed" && failure(screening.error, () => screening.run());
  return [failed, resultsTable(screening, current().status, narrow.value, () => showAll(screening))];
}

/** Rows are drawn anew as results arrive, which must not throw a keyboard user out of them. */
function keepingFocus(draw) {
  const { href } = document.activeElement;
  draw();
  if (!href || document.activeElement !== document.body) return;
  [...byId("screen-all").querySelectorAll("a")].findLast((link) => link.href === href)?.focus({ preventScroll: true });
}

async function report(button) {
  const { format } = button.dataset;
  const { collection, changesOnly } = shown;
  button.disabled = true;
  const path = under(collection, "screen", "report");
  await download(path, `screening-${collection}.${format}`, { format, new: changesOnly }).catch(complain);
  button.disabled = false;
}
