// The sheet that says why a hit is in its group, and what was found in its page.

import { call, collectionPath } from "./api.js";
import { badge, recordLine, snippetOf, titleOf } from "./cards.js";
import { address, byId, chips, count, element } from "./dom.js";
import { current, go, leadTo } from "./location.js";
import { Region } from "./states.js";

const FEATURES = {
  persons: "People",
  organisations: "Organisations",
  locations: "Places",
  keywords: "Keywords",
  links: "Links",
};
const FEATURES_SHOWN = 24;

const sheet = byId("details");
sheet.addEventListener("close", () => !sheet.open && current().hit && go({ group: "", hit: "" }, { replace: true }));
sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());

/** Opens the sheet on the hit that the state names, or closes it. */
export function showDetails(groups, state) {
  const group = groups[state.group - 1];
  const hit = group?.hits.find((each) => each.id === state.hit);
  if (!hit) return sheet.close();

  const features = element("div.features", {});
  const content = [
    element("h2", { id: "details-title" }, titleOf(hit)),
    address(hit.url),
    snippetOf(hit),
    element("h3", {}, "Why it is in this group"),
    element("p.member", {}, badge(Number(state.group)), element("b", {}, group.label)),
    recordLine(group.record),
    element("ul.reasons", {}, reasons(hit, group)),
    otherGroups(hit, group, groups),
    features,
  ];
  byId("details-body").replaceChildren(...content.flat().filter(Boolean));
  if (!sheet.open) sheet.showModal();
  const path = collectionPath(state.collection, `pages/${encodeURIComponent(hit.id)}`);
  new Region(features).load(async (signal) => featureLists(await call(path, { signal })));
}

function reasons(hit, group) {
  const reason = (kind, text, why) => element("li", {}, chips([{ kind, text }]), element("span", {}, why));
  if (group.hits.length === 1) return element("li", {}, "No other hit is enough like this one, so it stands alone.");
  const own = group.evidence.filter((each) => each.kind !== "query" && each.hits.includes(hit.id));
  const found = own.map((each) => reason(each.kind, each.text, `with ${count(each.hits.length - 1, "other page")}`));
  if (hit.added_by) found.unshift(reason("query", hit.added_by, "a search for the group's term found it"));
  return found.length ? found : element("li", {}, "It has none of the main evidence, but resembles the group as a whole.");
}

function otherGroups(hit, own, groups) {
  const rows = groups.map((group, place) => {
    if (group === own || !group.hits.some((each) => each.id === hit.id)) return null;
    const link = leadTo(element("a", {}, group.label), { group: String(place + 1) });
    return element("p.member", {}, badge(place + 1), link);
  });
  return hit.shared ? [element("h3", {}, "It is also about"), ...rows] : [];
}

function featureLists(page) {
  const lists = Object.entries(FEATURES).filter(([field]) => page[field].length);
  if (!lists.length) return element("p.quiet", {}, "No entities, keywords or links were found in this page.");
  return lists.flatMap(([field, title]) => {
    const list = (values) => chips(values.map((text) => ({ text })));
    const rest = page[field].slice(FEATURES_SHOWN);
    const more = rest.length > 0 && element("details", {}, element("summary", {}, `${rest.length} more`), list(rest));
    return [element("h3", {}, title), list(page[field].slice(0, FEATURES_SHOWN)), more];
  });
}
