// The review of one record, and the way through the queue.

import { call, here } from "../core/api.js";
import { byId, element, fill, withKey } from "../core/dom.js";
import { leadTo } from "../core/location.js";
import { Region } from "../core/states.js";
import { figure } from "../core/words.js";
import { noteField, verdictButtons } from "../review/decisions.js";
import { startSelection } from "../review/selection.js";
import { recordReview } from "./record.js";

const review = new Region(byId("review"));
let opened = { id: null, found: null };
/** The records that were opened, the latest last. */
let seen = [];

addEventListener("decided", () => (opened.found = null));

export function closeRecord() {
  opened = { id: null, found: null };
  review.show();
}

export function showRecord(screening, id, isArriving) {
  if (isArriving || opened.id !== id || !opened.found) opened = { id, found: load(screening, id, opened.id === id) };
  return opened.found;
}

async function load(screening, id, isSame) {
  seen = [...seen.filter((each) => each !== id), id];
  startSelection(null);
  showSteps(screening, id);
  const ask = (signal) => Promise.all([call(here("records", id), { signal }), screening.one(id, signal)]);
  const retry = () => (opened.found = load(screening, id, false));
  const [record, result] = (await review.wait("Screening the record", ask, { keep: isSame, retry })) ?? [];
  if (!result || byId("screen-view").hidden) return null;
  const actions = (pages) => [verdictButtons(id, pages), noteField()];
  startSelection(actions);
  review.show(recordReview(record, result));
  showSteps(screening, id);
  const next = byId("review").querySelector(".card.possible");
  next?.focus({ preventScroll: true });
  // Otherwise the next person's buttons could lie under the finger, with who it is out of sight.
  if (isSame) next?.scrollIntoView();
  return { name: result.name, groups: result.groups, actions };
}

export function showSteps(screening, id) {
  const queue = screening.queue();
  // Those that were never opened come first, in the queue's order.
  const [next] = queue.filter((each) => each.id !== id).sort((a, b) => seen.indexOf(a.id) - seen.indexOf(b.id));
  const none = screening.stage === "done" && "Nothing left to review";
  fill(
    byId("steps"),
    leadTo(element("a.back", {}, "← All records"), { client: "" }),
    element("span", {}, queue.length ? `${figure(queue.length)} to review` : none),
    next && withKey("n", leadTo(element("a.button", {}, "Next record"), { client: next.id })),
  );
}
