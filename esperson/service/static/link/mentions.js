// A linked text, and a card for each name in it.

import { chips, disclosure, element, fill, marked, tag } from "../core/dom.js";
import { confidence, count, whyNoRecord } from "../core/words.js";
import { fieldChecks, recordLink } from "../parts/records.js";

const LIKELY_FROM = 0.05;
const MOST_SHOWN = 4;

const isDoubtful = ({ record, candidates }) =>
  record === null && candidates.some(({ status }) => status === "possible");
const toneOf = (mention) => (mention.record !== null ? "good" : isDoubtful(mention) ? "doubt" : "plain");

/** Mentions with the same words and outcome share a card, which shows the evidence of the one that was pressed. */
export function linkedText(text, mentions) {
  const keyOf = (mention) =>
    mention.candidates.length ? JSON.stringify([mention.text, mention.record, mention.reason]) : "";
  const alike = Map.groupBy(mentions, keyOf);
  const cards = new Map(
    [...alike].map(([key, all]) => [key, key ? mentionCard(all[0], all.length) : unknownCard(all)]),
  );

  const button = (words, number) => {
    const mention = mentions[number];
    const key = keyOf(mention);
    const onclick = () => {
      if (key) fill(cards.get(key), cardContent(mention, alike.get(key).length));
      cards.get(key).focus();
    };
    return element(`button.mention.${toneOf(mention)}`, { onclick }, words);
  };
  const passage = element(
    "p.card.passage",
    {},
    marked(
      text,
      mentions.map(({ start, end }) => [start, end]),
      button,
    ),
  );
  const known = [...cards].filter(([key]) => key).map(([, card]) => card);
  return element("div.halves.linked", {}, passage, element("div.stack", {}, known, cards.get("")));
}

const mentionCard = (mention, times) => element("article.card.stop", { tabIndex: -1 }, cardContent(mention, times));

function cardContent(mention, times) {
  const verdict = tag(toneOf(mention), mention.record === null ? "No record" : "Linked");
  const row = (candidate) => candidateRow(candidate, candidate.id === mention.record);
  const isLikely = (each, place) =>
    !place || each.status !== "no" || (place < MOST_SHOWN && each.confidence >= LIKELY_FROM);
  const likely = mention.candidates.filter(isLikely).slice(0, MOST_SHOWN);
  const rest = mention.candidates.filter((each) => !likely.includes(each));
  return [
    element(
      "header",
      {},
      element("h2", {}, mention.text, verdict),
      times > 1 && element("span.size", {}, `${times} times`),
    ),
    mention.record === null && element("p.why", {}, `${whyNoRecord(mention.reason)}.`),
    element("ol.candidates", {}, likely.map(row)),
    rest.length > 0 && disclosure(count(rest.length, "other candidate"), element("ol.candidates", {}, rest.map(row))),
  ];
}

function candidateRow(candidate, isChosen) {
  const cue = candidate.cue ? [{ kind: "by its", text: candidate.cue }] : [];
  return element(
    isChosen ? "li.candidate.chosen" : "li.candidate",
    {},
    element("h3", {}, recordLink(candidate)),
    element("meter", { value: candidate.confidence, ariaLabel: "Confidence" }),
    element("span.confidence", {}, confidence(candidate.confidence)),
    chips([...cue, ...candidate.terms.map((text) => ({ text }))]),
    fieldChecks(
      candidate.facts.filter(({ verdict }) => verdict !== "unknown"),
      "Text",
    ),
  );
}

function unknownCard(mentions) {
  const names = chips([...new Set(mentions.map(({ text }) => text))].map((text) => ({ text })));
  const heading = element("header", {}, element("h2", {}, whyNoRecord("no candidate")));
  return element("article.card.stop", { tabIndex: -1 }, heading, names);
}
