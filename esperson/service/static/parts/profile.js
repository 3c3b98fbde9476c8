// What a group's pages say of the person, and which of them say it.

import { address, chips, disclosure, element } from "../core/dom.js";
import { capital, count } from "../core/words.js";
import { foldingList } from "./folding.js";
import { hitLink } from "./hits.js";

const CHIPS_AT_A_GLANCE = 6;
const MANY_PAGES = 8;
const SOURCES_SHOWN = 4;

const wording = ({ text, inferred }) => (inferred ? `${text} (inferred)` : text);

const byKind = (group) => [...Map.groupBy(group.profile, ({ kind }) => kind)];

const shared = (group) => [...new Set(group.evidence.map(({ text }) => text))].map((text) => ({ text }));

export const evidenceOf = (group) => chips(shared(group));

/** The best entry of each kind, unless it is one page's word among many. What the pages share fills the line. */
export function glance(group) {
  const isBorneOut = ({ hits }) => hits.length > 1 || group.hits.length < MANY_PAGES;
  const best = byKind(group)
    .map(([, [entry]]) => entry)
    .filter(isBorneOut);
  const facts = best.map((entry) => ({ kind: entry.kind, text: wording(entry) }));
  const isNew = (text) => !best.some((entry) => entry.text.toLowerCase().includes(text.toLowerCase()));
  return chips([...facts, ...shared(group).filter(({ text }) => isNew(text))].slice(0, CHIPS_AT_A_GLANCE));
}

export function profile(group) {
  if (!group.profile.length) return element("p.quiet", {}, "The pages state no occupation, employer, place or date.");
  const kind = ([name, entries]) => [
    element("dt", {}, capital(name)),
    element(
      "dd",
      {},
      entries.map((entry) => sourced(entry, group)),
    ),
  ];
  return element("dl.fields.profile", {}, byKind(group).map(kind));
}

function sourced(entry, group) {
  const hits = entry.hits.map((id) => group.hits.find((hit) => hit.id === id)).filter(Boolean);
  const source = (hit) => element("li", {}, hitLink(hit), address(hit.url));
  const sources = foldingList("ul", `${entry.kind} ${entry.text}`, hits, source, { few: SOURCES_SHOWN });
  const summary = [element("span", {}, wording(entry)), element("small", {}, count(entry.hits.length, "page"))];
  return disclosure(summary, entry.quote && element("blockquote", {}, entry.quote), sources);
}
