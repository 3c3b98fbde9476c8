// One person: the profile with its sources, the records, a timeline, and every page.

import { disclosure, element, tag } from "../core/dom.js";
import { leadTo } from "../core/location.js";
import { confidence, count, day } from "../core/words.js";
import { foldingList } from "../parts/folding.js";
import { articles, hitLink, hitList, leastCertain } from "../parts/hits.js";
import { evidenceOf, profile } from "../parts/profile.js";
import { fieldChecks, recordLine, recordLink } from "../parts/records.js";
import { noteField, verdictButtons } from "../review/decisions.js";
import { badge } from "./people.js";

const HITS_SHOWN = 20;
const DATES_SHOWN = 6;
const FORMS_SHOWN = 4;
const STATUSES = { match: ["good", "Match"], possible: ["doubt", "Possible"], no: ["plain", "Not linked"] };
const ORDERS = {
  "": ["Best first", (a, b) => a.rank - b.rank],
  doubt: ["Least certain first", (a, b) => a.confidence - b.confidence],
};

const section = (title, ...content) => element("section", {}, element("h3", {}, title), content);

export function personView(person, name, order) {
  const back = leadTo(element("a.back", {}, `← Everyone named ${name}`), { person: "", order: "" });
  const size = element("span.size", {}, count(person.hits.length, "page"));
  const forms = formsOf(person);
  const about = element(
    "article.card.person",
    {},
    element("header", {}, badge(person), element("h2", { tabIndex: -1 }, person.label), size),
    forms.some((form) => form !== name) && element("p.quiet", {}, `Written as ${forms.join("; ")}`),
    element("div.halves", {}, section("Profile", profile(person)), section("Timeline", timeline(person))),
    person.evidence.length > 0 && section("The pages have in common", evidenceOf(person)),
  );
  return [back, about, recordCards(person), pagesCard(person, name, order)];
}

/** The commonest first, and each once whatever its capitals. */
function formsOf({ hits }) {
  const alike = Map.groupBy(hits.map(({ form }) => form).filter(Boolean), (form) => form.toLowerCase());
  return [...alike.values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, FORMS_SHOWN)
    .map(([form]) => form);
}

function timeline(person) {
  const all = articles(person.hits);
  const dated = all.filter(({ date }) => date).sort((a, b) => b.date.localeCompare(a.date));
  if (!dated.length) return element("p.quiet", {}, "None of the pages has a date.");
  const row = (hit) => element("li", {}, element("time", {}, day(hit.date)), hitLink(hit));
  const undated =
    all.length > dated.length && element("p.quiet", {}, `${count(all.length - dated.length, "page")} with no date`);
  return [foldingList("ol.timeline", "timeline", dated, row, { few: DATES_SHOWN }), undated];
}

/** Those that match or may. Else the closest, folded, so that a reviewer can still overrule the verdict. */
function recordCards(person) {
  const card = (...content) => element("article.card.stop", { tabIndex: -1 }, content);
  const likely = person.candidates.filter(({ status }) => status !== "no");
  if (likely.length || !person.candidates.length) return likely.map((each) => card(comparison(each, person)));
  const closest = element("div.stack", {}, comparison(person.candidates[0], person));
  return card(recordLine(person), disclosure("Compare with the closest record", closest));
}

function comparison(candidate, person) {
  const sureness = element("span.size", {}, `${confidence(candidate.confidence)} confidence`);
  const title = element("h2", {}, recordLink(candidate), tag(...STATUSES[candidate.status]));
  const pages = person.hits.map(({ id }) => id);
  const buttons = verdictButtons(candidate.id, pages, count(pages.length, "page"));
  return [
    element("header", {}, title, sureness),
    fieldChecks(candidate.facts, "Pages"),
    element("div.actions", {}, buttons, noteField()),
  ];
}

function pagesCard(person, name, order) {
  const chosen = Object.hasOwn(ORDERS, order) ? order : "";
  const choice = ([key, [words]]) => {
    return leadTo(
      element("a", { ariaCurrent: key === chosen ? "true" : null }, words),
      { order: key },
      { replace: true },
    );
  };
  const doubts = leastCertain(person.hits).size;
  const title = element("h2", {}, "Pages", doubts > 0 && tag("doubt", `${doubts} less certain`));
  const heading = element("header", {}, title, element("div.choices", {}, Object.entries(ORDERS).map(choice)));
  return element(
    "article.card",
    {},
    heading,
    hitList("pages", person.hits.toSorted(ORDERS[chosen][1]), name, HITS_SHOWN),
  );
}
