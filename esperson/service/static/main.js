// Loads the collections, then shows whichever view the address names.

import { call } from "./api.js";
import { byId, element } from "./dom.js";
import { showLink } from "./link.js";
import { current, go, leadTo } from "./location.js";
import { showSearch } from "./search.js";
import { notice, Region } from "./states.js";

const VIEWS = { search: showSearch, link: showLink };

let withRecords = new Set();
const chooser = byId("collection");
const opening = new Region(document.querySelector("main").appendChild(element("div.results", {})));

function render() {
  const state = current();
  const view = Object.hasOwn(VIEWS, state.view) ? state.view : "search";
  document.title = state.name && view === "search" ? `${state.name} · esperson` : "esperson";
  chooser.value = state.collection;
  for (const tab of document.querySelectorAll("[data-view]")) {
    leadTo(tab, { view: tab.dataset.view, group: "", hit: "" });
    tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
    byId(`${tab.dataset.view}-view`).hidden = tab.dataset.view !== view;
  }
  VIEWS[view](state, withRecords.has(state.collection));
}

function usual(collections) {
  const wanted = current().view === "link" ? "records" : "pages";
  const useful = collections.filter((each) => each[wanted] || each.source);
  return (useful.find((each) => each.name === "default") ?? useful[0] ?? collections[0]).name;
}

chooser.addEventListener("change", () => go({ collection: chooser.value, group: "", hit: "" }));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input:not([type=range]), textarea, select")) return;
  event.preventDefault();
  byId("name").select();
  byId("name").focus();
});

opening.load(async (signal) => {
  const collections = await call("collections", { signal });
  if (!collections.length) {
    return notice("There is nothing to search yet", "Add pages with `esperson index`, or try `esperson demo`. Then reload.");
  }
  withRecords = new Set(collections.filter(({ records }) => records).map(({ name }) => name));
  chooser.replaceChildren(...collections.map(({ name }) => element("option", {}, name)));
  addEventListener("popstate", render);
  go({ collection: current().collection || usual(collections) }, { replace: true });
  return [];
});
