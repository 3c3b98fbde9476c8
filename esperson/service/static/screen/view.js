// The screening view: the whole table, or one record under review.

import { call, download, here } from "../core/api.js";
import { lacking, sizeOf } from "../core/collections.js";
import { byId, element, fill, withKey } from "../core/dom.js";
import { current, go, leadTo, redraw } from "../core/location.js";
import { failure, notice, Region } from "../core/states.js";
import { complain, say } from "../core/toast.js";
import { count, moment } from "../core/words.js";
import { noteField, verdictButtons } from "../review/decisions.js";
import { startSelection } from "../review/selection.js";
import { recordReview, reviewSteps } from "./record.js";
import { Screening } from "./results.js";
import { resultsTable, statusTabs } from "./table.js";

// A larger table waits for the button, since screening it keeps the cluster busy for a while.
const SCREENED_UNASKED = 500;
const DRAW_PAUSE_MS = 300;

const [rows, review] = ["screened", "review"].map((id) => new Region(byId(id)));
let screening = null;
let begun = null;
let opened = { id: null, answer: null };
let seen = [];
let drawing = null;

byId("run").addEventListener("click", () => (screening.stage === "running" ? screening.stop() : screening.run()));
byId("changes").addEventListener("change", ({ target }) => go({ changes: target.checked ? "1" : "" }, { replace: true }));
byId("narrow").addEventListener("input", drawProgress);
byId("seen").addEventListener("click", async () => {
  await screening.run({ asSeen: true });
  if (screening.stage === "done") say("Marked as seen. From here on, “Only changes” shows what is new.");
});
for (const button of document.querySelectorAll("[data-format]")) button.addEventListener("click", () => report(button));
addEventListener("loaded", () => {
  screening?.stop();
  screening = null;
});
addEventListener("decided", ({ detail }) => {
  opened = { ...opened, answer: null };
  const isTouched = ({ id, name }) => id !== current().client && (id === detail.record || name === detail.name);
  const touched = [...(screening?.results.values() ?? [])].filter(isTouched);
  for (const { id } of touched) screening.one(id).then(drawSoon, complain);
});

export async function showScreen(state, { isArriving }) {
  byId("screen-all").hidden = Boolean(state.client);
  byId("screen-one").hidden = !state.client;
  if (screening?.collection !== state.collection || screening.changesOnly !== Boolean(state.changes)) begun = begin(state);
  await begun;
  if (!state.client) {
    opened = { id: null, answer: null };
    startSelection(null);
    return drawProgress();
  }
  if (isArriving || opened.id !== state.client || !opened.answer) {
    opened = { id: state.client, answer: open(state.client, opened.id === state.client) };
  }
  return opened.answer;
}

async function begin({ collection, changes }) {
  screening?.stop();
  const own = (screening = new Screening(collection, Boolean(changes), drawSoon));
  seen = [];
  byId("screen-tools").hidden = true;
  const ask = async (signal) => ({ excuse: (await lacking("records", signal)) ?? (await lacking("pages", signal)) });
  const answer = await rows.wait("Opening the collection", ask, { retry: redraw });
  if (own !== screening) return;
  if (answer) rows.show(answer.excuse);
  if (!answer || answer.excuse) screening = null;
  else if (sizeOf(collection).records <= SCREENED_UNASKED) own.run();
}

function drawSoon() {
  if (screening?.stage === "running") return (drawing ??= setTimeout(drawProgress, DRAW_PAUSE_MS));
  drawProgress();
}

function drawProgress() {
  clearTimeout(drawing);
  drawing = null;
  const { client, status } = current();
  if (!screening || byId("screened").ariaBusy === "true") return;
  if (client) return void fill(byId("steps"), reviewSteps(screening, client, seen));

  const { stage, results, changesOnly, collection } = screening;
  const { records, pages } = sizeOf(collection);
  byId("screen-tools").hidden = false;
  byId("changes").checked = changesOnly;
  byId("progress").hidden = stage !== "running";
  if (changesOnly) byId("progress").removeAttribute("value");
  else byId("progress").value = results.size / records;
  byId("lists").hidden = stage === "ready";
  fill(byId("run"), { ready: "Screen all", running: "Stop" }[stage] ?? "Screen again");
  byId("run").classList.toggle("primary", stage === "ready");
  fill(byId("screen-summary"), summaryOf(screening, records));
  keepingFocus(() => {
    const [first] = screening.queue();
    fill(byId("start-review"), first && withKey("n", leadTo(element("a.button.primary", {}, "Start review"), { client: first.id })));
    fill(byId("statuses"), statusTabs(screening, status));
    const ready = notice("Ready to screen", `${count(records, "record")} will be looked for in ${count(pages, "page")}.`);
    const failed = stage === "failed" && failure(screening.error, () => screening.run());
    rows.show(stage === "ready" ? ready : [failed, resultsTable(screening, status, byId("narrow").value, drawProgress)]);
  });
}

function summaryOf({ stage, results, changesOnly, began }, records) {
  const done = changesOnly ? `${count(results.size, "record")} changed` : `${results.size.toLocaleString("en")} of ${count(records, "record")}`;
  if (stage === "running") return `Screening… ${done}`;
  const outcome = element("b", {}, changesOnly ? `${done} since last seen` : `${count(results.size, "record")} screened`);
  if (stage === "done") return [outcome, `, as of ${moment(began)}`];
  return stage !== "ready" && element("b.problem", {}, `Not finished: ${done}. The others were not checked.`);
}

/** Rows are drawn anew as results arrive, which must not throw a keyboard user out of them. */
function keepingFocus(draw) {
  const { href } = document.activeElement;
  draw();
  if (!href || document.activeElement !== document.body) return;
  [...byId("screen-all").querySelectorAll("a")].find((link) => link.href === href)?.focus({ preventScroll: true });
}

async function open(id, isSame) {
  seen = [...seen.filter((each) => each !== id), id];
  startSelection(null);
  drawProgress();
  const own = screening ?? new Screening(current().collection, false);
  const ask = (signal) => Promise.all([call(here("records", id), { signal }), own.one(id, signal)]);
  const retry = () => (opened.answer = open(id, false));
  const [record, result] = (await review.wait("Screening the record", ask, { keep: isSame, retry })) ?? [];
  if (!result) return null;
  const actions = (pages) => [verdictButtons(id, pages), noteField()];
  if (!byId("screen-view").hidden) startSelection(actions);
  review.show(recordReview(record, result));
  drawProgress();
  byId("review").querySelector(".card.possible")?.focus({ preventScroll: !isSame });
  return { name: result.name, groups: result.groups, actions };
}

async function report(button) {
  const { format } = button.dataset;
  button.disabled = true;
  const name = `screening-${screening.collection}.${format}`;
  await download(here("screen", "report"), name, { format, new: screening.changesOnly }).catch(complain);
  button.disabled = false;
}
