// A card for each person that a search found.

import { address, chips, count, element, marked, percent } from "./dom.js";
import { leadTo } from "./location.js";

const HITS_SHOWN = 3;
const COLOURS = 6;

export const titleOf = (hit) => hit.title || hit.url || hit.id;

export const snippetOf = (hit) => hit.snippet && element("p.snippet", {}, marked(hit.snippet, hit.marks));

export function badge(number) {
  return element(`span.badge.colour-${(number - 1) % COLOURS}`, { ariaHidden: "true" }, String(number));
}

export function recordLine(record) {
  if (!record) return null;
  // The paper's method gives a score, which has no upper bound.
  const confidence = record.confidence <= 1 ? percent(record.confidence) : record.confidence.toFixed(1);
  const parts = [element("b", {}, record.name), element("span.id", {}, record.id)];
  return element("p.record", {}, "Record", parts, element("span.confidence", {}, `${confidence} confidence`));
}

export function groupCard(group, number, name, hasRecords) {
  const row = (hit) => hitRow(hit, number, name);
  // A button in place of one last hit would save no room.
  const first = group.hits.length > HITS_SHOWN + 1 ? HITS_SHOWN : group.hits.length;
  const hits = element("ol.hits", {}, group.hits.slice(0, first).map(row));
  const rest = group.hits.slice(first);
  const more = rest.length > 0 && element("button.more", { onclick: showRest }, `Show ${rest.length} more`);

  function showRest() {
    hits.append(...rest.map(row));
    hits.children[first].querySelector("a").focus();
    more.remove();
  }

  const size = element("span.size", {}, count(group.hits.length, "page"));
  const heading = element("header", {}, badge(number), element("h2", {}, group.label), size);
  const evidence = chips([...new Set(group.evidence.map(({ text }) => text))].map((text) => ({ text })));
  if (evidence) evidence.ariaLabel = "Evidence";
  const record = recordLine(group.record) ?? (hasRecords && element("p.record.none", {}, "No record"));
  return element("article.card.group", {}, heading, record, evidence, hits, more);
}

function hitRow(hit, number, name) {
  const title = element("a.title", {}, withName(titleOf(hit), name));
  const shared = hit.shared && element("span.tag", { title: "This page is in more than one group" }, "Several people");
  const open = leadTo(title, { group: String(number), hit: hit.id });
  return element("li.hit", {}, element("h3", {}, open, shared), address(hit.url), snippetOf(hit));
}

function withName(text, name) {
  const literal = name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll(" ", "\\s?");
  const pieces = text.split(new RegExp(`(${literal})`, "iu"));
  return pieces.map((piece, number) => (number % 2 ? element("mark", {}, piece) : piece));
}
