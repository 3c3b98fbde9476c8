// The search view.

import { call, collectionPath } from "./api.js";
import { groupCard } from "./cards.js";
import { showDetails } from "./details.js";
import { byId, count, element } from "./dom.js";
import { current, go } from "./location.js";
import { notice, Region } from "./states.js";

const SLIDER_PAUSE_MS = 150;
const NO_HIT = { group: "", hit: "" };

const results = new Region(byId("groups"));
const [name, slider, summary] = ["name", "strictness", "search-summary"].map(byId);
let shown = { key: null, groups: [] };
let sliding;

byId("search-form").addEventListener("submit", (event) => {
  event.preventDefault();
  shown.key = null;
  go({ name: name.value.trim(), ...NO_HIT });
});
slider.addEventListener("input", () => {
  clearTimeout(sliding);
  sliding = setTimeout(() => go({ strictness: slider.value, ...NO_HIT }, { replace: true }), SLIDER_PAUSE_MS);
});

export function showSearch(state, hasRecords) {
  const query = { name: state.name, strictness: state.strictness, method: state.method };
  const key = JSON.stringify([state.collection, query]);
  if (key === shown.key) return showDetails(shown.groups, state);

  shown = { key, groups: [] };
  showDetails([], state);
  name.value = state.name;
  slider.value = state.strictness;
  byId("tuning").hidden = !state.name;
  summary.textContent = "";
  if (!state.name) {
    name.focus();
    return results.show(notice("One name, many people", "Type a name to see its pages, sorted by who they are about."));
  }
  results.load(async (signal) => {
    const found = await call(collectionPath(state.collection, "search"), { query, signal });
    shown.groups = found.groups;
    summary.replaceChildren(...summaryOf(found));
    showDetails(found.groups, current());
    if (!found.groups.length) return notice("No page has this name", "Check the spelling, or choose another collection.");
    return found.groups.map((group, place) => groupCard(group, place + 1, found.name, hasRecords));
  });
}

function summaryOf(found) {
  const pages = count(found.total, "page");
  const among = found.grouped < found.total ? `the top ${found.grouped} of ${pages}` : pages;
  return [element("b", {}, count(found.groups.length, "person", "people")), ` named ${found.name}, in ${among}`];
}
