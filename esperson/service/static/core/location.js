// What is shown lives in the address, to be shared, reloaded and gone back to. The place in it lives in the history.

export const FILTERS = { query: "", site: "", since: "", until: "", meta: "", size: "" };
/** The changes that leave a search, or the screening, with nothing chosen in it. */
export const NO_SEARCH = { name: "", ...FILTERS, offset: "", strictness: "0", person: "", order: "" };
export const NO_SCREENING = { status: "", changes: "", client: "" };

const NO_SHEET = { hit: "", record: "" };
const DEFAULTS = { view: "search", collection: "", ...NO_SEARCH, method: "default", ...NO_SCREENING, ...NO_SHEET };
const SCROLL_PAUSE_MS = 100;

let scrolling;
let isGoingBack = false;

history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  clearTimeout(scrolling);
  isGoingBack = false;
});
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(() => keepPlace({ scroll: scrollY }), SCROLL_PAUSE_MS);
});

export function current() {
  const given = new URLSearchParams(location.search);
  return Object.fromEntries(Object.entries(DEFAULTS).map(([key, usual]) => [key, given.get(key) ?? usual]));
}

/** `unfolded` names the lists that are shown whole. `isOver` says that the step before is the same view. */
export const place = () => ({ scroll: 0, unfolded: [], isOver: false, ...history.state });

export const keepPlace = (changes) => history.replaceState({ ...place(), ...changes }, "");

function addressWith(changes) {
  const state = { ...current(), ...NO_SHEET, ...changes };
  return `?${new URLSearchParams(Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key]))}`;
}

export function go(changes, { replace = false } = {}) {
  const url = addressWith(changes);
  if (replace || url === addressWith(current())) {
    history.replaceState(place(), "", url);
    return redraw();
  }
  clearTimeout(scrolling);
  keepPlace({ scroll: scrollY });
  if (changes.hit || changes.record) history.pushState({ ...place(), isOver: true }, "", url);
  // A step away from a sheet takes the sheet's place.
  else history[place().isOver ? "replaceState" : "pushState"](null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Draws the same step again, and leaves the scrolling alone. */
export const redraw = () => dispatchEvent(new Event("redraw"));

/** Opening a sheet is a step, so that Back closes it. Closing it takes that step away again. */
export function closeSheet() {
  if (isGoingBack || !(current().hit || current().record)) return;
  if (!place().isOver) return go({}, { replace: true });
  isGoingBack = true;
  history.back();
}

/** Makes a link change the state in place, unless it is being opened in a new tab. */
export function leadTo(link, changes, options) {
  link.href = addressWith(changes);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes, options);
  };
  return link;
}
