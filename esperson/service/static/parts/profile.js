// What a group's pages say of the person, and which of them say it.

import { chips, disclosure, element } from "../core/dom.js";
import { capital, count } from "../core/words.js";
import { hitLink } from "./hits.js";

const KINDS_AT_A_GLANCE = 5;
const SOURCES_SHOWN = 8;

const wording = ({ text, inferred }) => (inferred ? `${text} (inferred)` : text);

const byKind = (group) => [...Map.groupBy(group.profile, ({ kind }) => kind)];

export const evidenceOf = (group) =>
  chips([...new Set(group.evidence.map(({ text }) => text))].map((text) => ({ text })));

/** The best entry of each kind. Where the pages give no facts, what they have in common. */
export function glance(group) {
  return (
    chips(
      byKind(group)
        .slice(0, KINDS_AT_A_GLANCE)
        .map(([kind, [best]]) => ({ kind, text: wording(best) })),
    ) || evidenceOf(group)
  );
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
  const sources = hits.slice(0, SOURCES_SHOWN).map((hit) => element("li", {}, hitLink(hit)));
  const rest = hits.length > SOURCES_SHOWN && element("li.quiet", {}, `and ${hits.length - SOURCES_SHOWN} more`);
  const summary = [element("span", {}, wording(entry)), element("small", {}, count(entry.hits.length, "page"))];
  return disclosure(summary, entry.quote && element("blockquote", {}, entry.quote), element("ul", {}, sources, rest));
}
