// One person: the profile with its sources, the records, a timeline, and every page.

import { element, tag } from "../core/dom.js";
import { leadTo } from "../core/location.js";
import { confidence, count, day, whyNoRecord } from "../core/words.js";
import { foldingList } from "../parts/folding.js";
import { articles, hitLink, hitList, isUncertain } from "../parts/hits.js";
import { evidenceOf, profile } from "../parts/profile.js";
import { fieldChecks, recordLink } from "../parts/records.js";
import { noteField, verdictButtons } from "../review/decisions.js";
import { badge } from "./people.js";

const HITS_SHOWN = 20;
const DATES_SHOWN = 6;
const STATUSES = { match: ["good", "Match"], possible: ["doubt", "Possible"], no: ["plain", "Not linked"] };
const ORDERS = {
  "": ["Best first", (a, b) => a.rank - b.rank],
  doubt: ["Least certain first", (a, b) => a.confidence - b.confidence],
};

const section = (title, ...content) => element("section", {}, element("h3", {}, title), content);

export function personView(person, name, order) {
  const back = leadTo(element("a.back", {}, `← Everyone named ${name}`), { person: "", order: "" });
  const size = element("span.size", {}, count(person.hits.length, "page"));
  const forms = [...new Set(person.hits.map(({ form }) => form).filter(Boolean))];
  const about = element(
    "article.card.person",
    {},
    element("header", {}, badge(person), element("h2", { tabIndex: -1 }, person.label), size),
    forms.length > 0 && element("p.quiet", {}, `Written as ${forms.join("; ")}`),
    element("div.halves", {}, section("Profile", profile(person)), section("Timeline", timeline(person))),
    person.evidence.length > 0 && section("The pages have in common", evidenceOf(person)),
  );
  return [back, about, recordCards(person), pagesCard(person, name, order)];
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

/** Those that match or may, and else the closest, so that a reviewer can overrule the verdict either way. */
function recordCards(person) {
  const likely = person.candidates.filter(({ status }) => status !== "no");
  return (likely.length ? likely : person.candidates.slice(0, 1)).map((candidate) => {
    const sureness = element("span.size", {}, `${confidence(candidate.confidence)} confidence`);
    const title = element("h2", {}, recordLink(candidate), tag(...STATUSES[candidate.status]));
    const why = candidate.status === "no" && element("p.quiet", {}, whyNoRecord(person.reason));
    const actions = element(
      "div.actions",
      {},
      verdictButtons(
        candidate.id,
        person.hits.map(({ id }) => id),
      ),
      noteField(),
    );
    const checks = fieldChecks(candidate.facts, "Pages");
    return element("article.card.stop", { tabIndex: -1 }, element("header", {}, title, sureness), why, checks, actions);
  });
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
  const doubts = person.hits.filter(isUncertain).length;
  const title = element("h2", {}, "Pages", doubts > 0 && tag("doubt", `${doubts} uncertain`));
  const heading = element("header", {}, title, element("div.choices", {}, Object.entries(ORDERS).map(choice)));
  return element(
    "article.card",
    {},
    heading,
    hitList("pages", person.hits.toSorted(ORDERS[chosen][1]), name, HITS_SHOWN),
  );
}
