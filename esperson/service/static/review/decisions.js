// Makes and undoes decisions. A "decided" event on the window tells the views, with the decision as its detail.

import { call, here, under } from "../core/api.js";
import { element, withKey } from "../core/dom.js";
import { closeSheet, current, redraw } from "../core/location.js";
import { complain, say } from "../core/toast.js";
import { count } from "../core/words.js";

export const REVIEWER = "esperson-reviewer";

const DONE = {
  confirm: (pages, name) => `Confirmed ${pages} for ${name}`,
  reject: (pages, name) => `Rejected ${pages} for ${name}`,
  merge: (pages, name) => `Merged ${pages} as one ${name}`,
  split: (pages, name) => `Split ${pages} off from the rest of that ${name}`,
};

let made = [];
let isSending = false;

export const describe = ({ kind, pages, name }) => DONE[kind](count(pages.length, "page"), name);

/** "Confirm" and "Reject", for these pages and that record. Only one pair in a place can have the keys. */
export function verdictButtons(record, pages, { hasKeys = true, words = ["Confirm", "Reject"] } = {}) {
  const keyed = (key, made) => (hasKeys ? withKey(key, made) : made);
  return [
    keyed("c", button("confirm", words[0], { record, pages })),
    keyed("r", button("reject", words[1], { record, pages })),
  ];
}

export const mergeButton = (name, pages) => withKey("m", button("merge", "Merge as one person", { name, pages }));

export const splitButton = (name, pages) => withKey("s", button("split", "Split off", { name, pages }));

/** Its text goes with the decisions whose buttons are beside it. */
export const noteField = () => element("input.note", { placeholder: "Note", ariaLabel: "Note on the decision" });

function button(kind, words, subject) {
  const onclick = ({ currentTarget }) => {
    const note = currentTarget.closest(".actions").querySelector(".note")?.value.trim() ?? "";
    decide(kind, { ...subject, note, by: localStorage.getItem(REVIEWER) ?? "" });
  };
  return element(`button.${kind}`, { onclick }, words);
}

function decide(kind, body) {
  const { collection } = current();
  change(async () => {
    const decision = await call(here(kind), { body });
    made.push({ collection, decision });
    say(`${describe(decision)}.`, withKey("u", element("button", { onclick: undoLatest }, "Undo")));
    return decision;
  });
}

export function undo(decision, collection = current().collection) {
  change(async () => {
    await call(under(collection, "decisions", decision.id), { method: "DELETE" });
    made = made.filter((each) => each.decision.id !== decision.id);
    const earlier = made.length > 0 && withKey("u", element("button", { onclick: undoLatest }, "Undo the one before"));
    say(`Undone: ${describe(decision)}.`, earlier);
    return decision;
  });
}

const undoLatest = () => undo(made.at(-1).decision, made.at(-1).collection);

async function change(send) {
  if (isSending) return;
  isSending = true;
  // Behind an open sheet, the outcome could not be read.
  closeSheet();
  const decision = await send().catch(complain);
  isSending = false;
  if (!decision) return;
  dispatchEvent(new CustomEvent("decided", { detail: decision }));
  redraw();
}
