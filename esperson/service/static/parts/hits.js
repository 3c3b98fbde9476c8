// Lists of pages. Copies of an article are folded under the one that stands for them.

import { address, disclosure, element, marked, tag } from "../core/dom.js";
import { current, leadTo } from "../core/location.js";
import { capital, confidence, count, day } from "../core/words.js";
import { checkbox } from "../review/selection.js";
import { foldingList } from "./folding.js";

const [UNCERTAIN_BELOW, CERTAIN_FROM, LEAST_SHARE] = [0.7, 0.9, 0.2];
const UNSPACED = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}ー]/u;

export const titleOf = (hit) => hit.title || hit.url || hit.id;

export const snippetOf = (hit) => hit.snippet && element("p.snippet", {}, marked(hit.snippet, hit.marks));

export const hitLink = (hit, selector = "a", words = titleOf(hit)) =>
  leadTo(element(selector, {}, words), { hit: hit.id });

/** The ids of a group's doubtful hits, and of its weakest few unless even those are beyond doubt. */
export function leastCertain(hits) {
  const open = hits.filter(({ decided }) => !decided).sort((a, b) => a.confidence - b.confidence);
  const limit = (place) => (place < Math.round(hits.length * LEAST_SHARE) ? CERTAIN_FROM : UNCERTAIN_BELOW);
  return new Set(open.filter((hit, place) => hit.confidence < limit(place)).map(({ id }) => id));
}

/** The hits that are no copy of another among them, each with its `copies`. */
export function articles(hits) {
  const ids = new Set(hits.map(({ id }) => id));
  const copies = Map.groupBy(hits, (hit) => (ids.has(hit.copy_of) ? hit.copy_of : null));
  return (copies.get(null) ?? []).map((hit) => ({ ...hit, copies: copies.get(hit.id) ?? [] }));
}

/** `below(hit)` may add to a row. */
export function hitList(key, hits, name, few, below) {
  const [rows, doubts] = [articles(hits), leastCertain(hits)];
  const open = rows.slice(few).some((hit) => [hit, ...hit.copies].some(({ id }) => id === current().hit));
  return foldingList("ol.hits", key, rows, (hit) => hitRow(hit, name, doubts, below?.(hit)), { few, open });
}

export function tagsOf(hit, doubts) {
  return [
    hit.decided && tag(hit.decided === "rejected" ? "bad" : "good", capital(hit.decided)),
    doubts.has(hit.id) && tag("doubt", `Less certain, ${confidence(hit.confidence)}`),
    hit.shared && tag("doubt", "Several people"),
  ];
}

export function sourceOf(hit) {
  const details = [hit.date && day(hit.date), hit.page_number && `page ${hit.page_number}`].filter(Boolean);
  return element(
    "p.source",
    {},
    address(hit.url),
    details.map((each) => element("span", {}, each)),
  );
}

function hitRow(hit, name, doubts, below) {
  const title = hitLink(hit, "a.title.stop", withNames(titleOf(hit), [hit.form, name]));
  const copyRows = element(
    "ul",
    {},
    hit.copies.map((copy) => element("li", {}, hitLink(copy), sourceOf(copy))),
  );
  const copies = hit.copies.length > 0 && disclosure(count(hit.copies.length, "copy", "copies"), copyRows);
  const pick = checkbox([hit, ...hit.copies], titleOf(hit));
  const body = element(
    "div",
    {},
    element("h3", {}, title, tagsOf(hit, doubts)),
    sourceOf(hit),
    snippetOf(hit),
    copies,
    below,
  );
  return element("li.hit", {}, pick, body);
}

/** Japanese names are written with a space or without, so one may stand after any of their characters. */
function withNames(text, names) {
  const piece = (letter) => {
    if (/\s/u.test(letter)) return "\\s*";
    return letter.replace(/[.*+?^${}()|[\]\\]/, "\\$&");
  };
  const gap = (letter, next) => (next && UNSPACED.test(letter) && UNSPACED.test(next) ? "[\\s・]?" : "");
  const pattern = (name) => [...name].map((letter, at, all) => piece(letter) + gap(letter, all[at + 1])).join("");
  const any = names.filter(Boolean).map(pattern).join("|");
  const pieces = text.split(new RegExp(`(?<!\\p{Script=Latin})(${any})(?!\\p{Script=Latin})`, "iu"));
  return pieces.map((each, number) => (number % 2 ? element("mark", {}, each) : each));
}
