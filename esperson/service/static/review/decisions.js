// Makes and undoes decisions. A "decided" event on the window tells the views, with the decision as its detail.

import { call, under } from "../core/api.js";
import { element, withKey } from "../core/dom.js";
import { whenNoControlHas } from "../core/keys.js";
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

whenNoControlHas("u", undoLatest);

export const describe = ({ kind, pages, name }) => DONE[kind](count(pages.length, "page"), name);

/** "Confirm" and "Reject", for these pages and that record. `ending` follows each verb. */
export function verdictButtons(record, pages, ending = "") {
  return [
    withKey("c", button("confirm", `Confirm ${ending}`.trim(), { record, pages })),
    withKey("r", button("reject", `Reject ${ending}`.trim(), { record, pages })),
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
  change(async () => announce(await call(under(collection, kind), { body }), collection));
}

function announce(decision, collection) {
  made.push({ collection, decision });
  say(`${describe(decision)}.`, withKey("u", element("button", { onclick: undoLatest }, "Undo")));
  return decision;
}

export function undo(decision, collection = current().collection) {
  change(async () => {
    await call(under(collection, "decisions", decision.id), { method: "DELETE" });
    made = made.filter((each) => each.decision.id !== decision.id);
    say(
      `Undone: ${describe(decision)}.`,
      element("button", { onclick: () => restore(decision, collection) }, "Restore"),
    );
    return decision;
  });
}

function undoLatest() {
  if (made.length) undo(made.at(-1).decision, made.at(-1).collection);
}

/** With its first reviewer, time and note. */
function restore(decision, collection) {
  change(async () => {
    const { problems } = await call(under(collection, "decisions"), { body: [decision] });
    if (problems.length) throw new Error(problems[0].cause);
    return announce(decision, collection);
  });
}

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
