// The screening view: the whole table, or one record under review.

import { lacking, sizeOf } from "../core/collections.js";
import { byId } from "../core/dom.js";
import { current, redraw } from "../core/location.js";
import { complain } from "../core/toast.js";
import { startSelection } from "../review/selection.js";
import { rows, showAll } from "./all.js";
import { closeRecord, showRecord, showSteps } from "./one.js";
import { Screening } from "./results.js";

// A larger table waits for the button, since screening it keeps the cluster busy for a while.
const SCREENED_UNASKED = 500;
const DRAW_PAUSE_MS = 300;

let screening = null;
/** Says, in the end, whether the collection can be screened. */
let opening = null;
let drawing = null;

addEventListener("loaded", forget);
addEventListener("decided", ({ detail }) => {
  const isTouched = ({ id, name }) => id !== current().client && (id === detail.record || name === detail.name);
  const touched = [...(screening?.results.values() ?? [])].filter(isTouched);
  for (const { id } of touched) screening.one(id).then(drawSoon, complain);
});

export async function showScreen({ collection, changes, client }, { isArriving }) {
  byId("screen-all").hidden = Boolean(client);
  byId("screen-one").hidden = !client;
  if (screening?.collection !== collection || screening.changesOnly !== Boolean(changes)) {
    forget();
    opening = open((screening = new Screening(collection, Boolean(changes), drawSoon)));
  }
  const own = screening;
  const isOpen = await opening;
  if (own !== screening) return null;
  if (isOpen) draw();
  // It is looked at again next time, when it may have pages and records.
  else forget();
  if (client) return showRecord(own, client, isArriving);
  closeRecord();
  startSelection(null);
  return null;
}

function forget() {
  const old = screening;
  screening = null;
  old?.stop();
}

async function open(own) {
  byId("screen-tools").hidden = true;
  const ask = async (signal) => ({ excuse: (await lacking("records", signal)) ?? (await lacking("pages", signal)) });
  const answer = await rows.wait("Opening the collection", ask, { retry: redraw });
  if (answer) rows.show(answer.excuse);
  if (!answer || answer.excuse || own !== screening) return false;
  if (sizeOf(own.collection).records <= SCREENED_UNASKED) own.run();
  return true;
}

function drawSoon() {
  if (screening?.stage === "running") drawing ??= setTimeout(draw, DRAW_PAUSE_MS);
  else draw();
}

function draw() {
  clearTimeout(drawing);
  drawing = null;
  if (!screening || rows.isWaiting) return;
  if (current().client) showSteps(screening, current().client);
  else showAll(screening);
}
