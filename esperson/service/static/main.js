// Loads the collections, then shows whichever view the address names.

import { refreshCollections, showCollections, usualCollection } from "./core/collections.js";
import { byId } from "./core/dom.js";
import "./core/keys.js";
import { current, go, leadTo, NO_SEARCH, place } from "./core/location.js";
import { Region } from "./core/states.js";
import { showData } from "./data/view.js";
import { showLink } from "./link/view.js";
import { showSheet } from "./parts/sheet.js";
import { showDecisions } from "./review/log.js";
import { startSelection } from "./review/selection.js";
import { showScreen } from "./screen/view.js";
import { showSearch } from "./search/view.js";

// Each gives, in the end, the groups that it shows, if any.
const VIEWS = { search: showSearch, screen: showScreen, link: showLink, decisions: showDecisions, data: showData };

let shownView = null;
let latest = null;

async function render({ isNewStep }) {
  const state = (latest = current());
  const view = Object.hasOwn(VIEWS, state.view) ? state.view : "search";
  const isArriving = view !== shownView;
  const { scroll } = place();
  shownView = view;
  showFrame(state, view);
  if (isArriving) startSelection(null);
  if (!state.hit) showSheet(state, null);
  const found = await VIEWS[view](state, { isArriving });
  if (state !== latest) return;
  if (isNewStep) scrollTo(0, scroll);
  showSheet(state, found);
}

function showFrame(state, view) {
  showCollections();
  leadTo(byId("brand"), { view: "search", ...NO_SEARCH });
  for (const tab of document.querySelectorAll("[data-view]")) {
    const isShown = tab.dataset.view === view;
    leadTo(tab, { view: tab.dataset.view, ...(isShown && { person: "", client: "" }) });
    tab.ariaCurrent = isShown ? "page" : null;
    byId(`${tab.dataset.view}-view`).hidden = !isShown;
    if (isShown) document.title = `${(view === "search" && state.name) || tab.textContent} · esperson`;
  }
}

new Region(byId("opening")).load("Opening", async (signal) => {
  await refreshCollections({ signal });
  const state = current();
  go({ ...state, collection: state.collection || usualCollection(state.view) }, { replace: true });
  addEventListener("popstate", () => render({ isNewStep: true }));
  addEventListener("redraw", () => render({ isNewStep: false }));
  render({ isNewStep: true });
  return [];
});
