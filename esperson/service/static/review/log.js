// The decisions that were made, each of which can be undone.

import { call, download, here } from "../core/api.js";
import { byId, disclosure, element, tag } from "../core/dom.js";
import { leadTo, NO_SEARCH } from "../core/location.js";
import { notice, Region } from "../core/states.js";
import { complain } from "../core/toast.js";
import { capital, count, moment } from "../core/words.js";
import { foldingList } from "../parts/folding.js";
import { hitLink } from "../parts/hits.js";
import { recordLink } from "../parts/records.js";
import { describe, REVIEWER, undo } from "./decisions.js";

const TONES = { confirm: "good", reject: "bad", merge: "plain", split: "plain" };

const region = new Region(byId("decisions"));
const reviewer = byId("reviewer");
let shownFor = null;

reviewer.value = localStorage.getItem(REVIEWER) ?? "";
reviewer.addEventListener("input", () => localStorage.setItem(REVIEWER, reviewer.value.trim()));
byId("export").addEventListener("click", () => download(here("decisions"), "decisions.json").catch(complain));
addEventListener("decided", () => (shownFor = null));

export async function showDecisions(state, { isArriving }) {
  if (shownFor === state.collection && !isArriving) return;
  shownFor = state.collection;
  const load = async (signal) => {
    const decisions = await call(here("decisions"), { signal });
    if (decisions.length) return element("div.card", {}, decisionList("all decisions", decisions, 50));
    return notice("No decisions yet", "Confirm or reject pages under Screen, or merge and split them under Search.");
  };
  await region.load("Reading the decisions", load, { keep: !isArriving });
}

export function decisionList(key, decisions, few) {
  return foldingList("ol.decisions", key, decisions.toReversed(), decisionRow, { few });
}

function decisionRow(decision) {
  const { kind, record, name, pages, by, at, note } = decision;
  const search = leadTo(element("a", {}, name), { view: "search", ...NO_SEARCH, name });
  const button = element(
    "button.stop",
    { ariaLabel: `Undo: ${describe(decision)}`, onclick: () => undo(decision) },
    "Undo",
  );
  const what = element(
    "div",
    {},
    element("p", {}, tag(TONES[kind], capital(kind)), " ", record ? recordLink({ id: record, name }) : search),
    note && element("blockquote", {}, note),
    element("p.quiet", {}, [by, moment(at)].filter(Boolean).join(", ")),
    disclosure(
      count(pages.length, "page"),
      element(
        "ul",
        {},
        pages.map((id) => element("li", {}, hitLink({ id }))),
      ),
    ),
  );
  return element("li", {}, what, button);
}
