// The view that links the mentions in a pasted text. The text stays out of the address and the history.

import { call, collectionPath } from "./api.js";
import { byId, chips, count, element, marked, percent } from "./dom.js";
import { current } from "./location.js";
import { notice, Region } from "./states.js";

const results = new Region(byId("mentions"));
const [form, input, summary] = ["link-form", "text", "link-summary"].map(byId);
let shownFor = null;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  link(current().collection);
});
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

export function showLink(state) {
  if (state.collection !== shownFor) link(state.collection);
}

function link(collection) {
  const text = input.value;
  shownFor = collection;
  summary.textContent = "";
  if (!text.trim()) {
    return results.show(notice("Who is meant?", "Paste a text to see which of your records each name in it stands for."));
  }
  results.load(async (signal) => {
    const [{ mentions }] = await call(collectionPath(collection, "link"), { body: [{ text }], signal });
    const linked = mentions.filter((mention) => mention.record !== null).length;
    summary.replaceChildren(element("b", {}, count(mentions.length, "mention")), `, ${linked} linked to a record`);
    if (!mentions.length) return notice("No names were found", "Try a longer text, or choose another collection.");
    const cards = mentions.map((mention) => mention.candidates.length > 0 && mentionCard(mention));
    return [passage(text, mentions, cards), ...cards];
  });
}

function passage(text, mentions, cards) {
  const button = (words, number) => {
    if (!cards[number]) return element("span.mention.unlinked", { title: "No record has a name like this" }, words);
    const kind = mentions[number].record === null ? "unlinked" : "linked";
    return element(`button.mention.${kind}`, { onclick: () => cards[number].focus() }, words);
  };
  const spans = mentions.map(({ start, end }) => [start, end]);
  return element("p.card.passage", {}, marked(text, spans, button));
}

function mentionCard(mention) {
  const verdict = mention.record === null ? element("span.size", {}, "No record") : element("span.tag.good", {}, "Linked");
  const rows = mention.candidates.map((candidate) => candidateRow(candidate, candidate.id === mention.record));
  const heading = element("header", {}, element("h2", {}, mention.text), verdict);
  return element("article.card.candidates", { tabIndex: -1 }, heading, element("ol.hits", {}, rows));
}

function candidateRow(candidate, isChosen) {
  const cue = candidate.cue ? [{ kind: "by its", text: candidate.cue }] : [];
  return element(
    isChosen ? "li.candidate.chosen" : "li.candidate",
    {},
    element("h3", {}, candidate.name, element("span.id", {}, candidate.id)),
    element("meter", { value: candidate.confidence, ariaLabel: "Confidence" }),
    element("span.confidence", {}, percent(candidate.confidence)),
    chips([...cue, ...candidate.terms.map((text) => ({ text }))]),
  );
}
