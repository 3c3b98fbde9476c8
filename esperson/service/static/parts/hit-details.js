// Why a hit is in its group, and what was found in its page.

import { call, here } from "../core/api.js";
import { address, chips, disclosure, element } from "../core/dom.js";
import { current, leadTo, NO_SEARCH } from "../core/location.js";
import { Region } from "../core/states.js";
import { confidence, count } from "../core/words.js";
import { leastCertain, snippetOf, sourceOf, tagsOf, titleOf } from "./hits.js";
import { recordLine } from "./records.js";

const FEATURES = {
  persons: "People",
  organisations: "Organisations",
  locations: "Places",
  keywords: "Keywords",
  links: "Links",
};
const FEATURES_SHOWN = 24;

export function hitDetails(id, found) {
  const [group, ...others] = found?.groups.filter(({ hits }) => hits.some((hit) => hit.id === id)) ?? [];
  const features = element("div.features", {});
  new Region(features).load("Reading the page", async (signal) => {
    const page = await call(here("pages", id), { signal });
    return [!group && [element("h2", {}, titleOf(page)), address(page.url)], featureLists(page)];
  });
  if (!group) return [element("p.record", {}, "This page is not among the results behind this sheet."), features];

  const hit = group.hits.find((each) => each.id === id);
  const facts = group.profile.filter(({ hits }) => hits.includes(id));
  const member = (each) => element("p.member", {}, personLink(each, found.name));
  return [
    element("h2", {}, titleOf(hit), tagsOf(hit, leastCertain(group.hits))),
    sourceOf(hit),
    snippetOf(hit),
    element("div.actions", {}, found.actions([id])),
    facts.length > 0 && [element("h3", {}, "What it says of the person"), chips(facts)],
    element("h3", {}, "Why it is in this group"),
    member(group),
    group.candidates.some(({ status }) => status !== "no") && recordLine(group),
    element("ul.reasons", {}, reasons(hit, group)),
    others.length > 0 && [element("h3", {}, "It is also about"), others.map(member)],
    features,
  ];
}

function personLink(group, name) {
  const search = current().view === "search" ? {} : { view: "search", ...NO_SEARCH, name };
  const link = leadTo(element("a", {}, group.label), { ...search, person: group.id });
  return [link, element("span.size", {}, count(group.hits.length, "page"))];
}

function reasons(hit, group) {
  const reason = (what, why) => element("li", {}, what, element("span", {}, why));
  if (group.hits.length === 1) return element("li", {}, "No other hit is enough like this one, so it stands alone.");
  const own = group.evidence.filter((each) => each.kind !== "query" && each.hits.includes(hit.id));
  return [
    hit.added_by && reason(chips([{ kind: "query", text: hit.added_by }]), "a search for the group's term found it"),
    own.map((each) => reason(chips([each]), `with ${count(each.hits.length - 1, "other page")}`)),
    !own.length && !hit.added_by && element("li", {}, "It has none of the main evidence, but resembles the group."),
    hit.form && reason("The name as it is written", hit.form),
    reason("Confidence that it belongs", confidence(hit.confidence)),
  ];
}

function featureLists(page) {
  const lists = Object.entries(FEATURES).filter(([field]) => page[field]?.length);
  if (!lists.length) return element("p.quiet", {}, "No entities, keywords or links were found in this page.");
  return lists.map(([field, title]) => {
    const list = (values) => chips(values.map((text) => ({ text })));
    const rest = page[field].slice(FEATURES_SHOWN);
    const more = rest.length > 0 && disclosure(`${rest.length} more`, list(rest));
    return [element("h3", {}, title), list(page[field].slice(0, FEATURES_SHOWN)), more];
  });
}
