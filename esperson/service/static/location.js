// The page's state lives in its address, so that it can be shared, reloaded and gone back to.

const DEFAULTS = { view: "search", collection: "", name: "", strictness: "0", method: "default", group: "", hit: "" };

export function current() {
  const given = new URLSearchParams(location.search);
  return Object.fromEntries(Object.entries(DEFAULTS).map(([key, usual]) => [key, given.get(key) ?? usual]));
}

export function addressWith(changes) {
  const unusual = Object.entries({ ...current(), ...changes }).filter(([key, value]) => value !== DEFAULTS[key]);
  return `?${new URLSearchParams(unusual)}`;
}

export function go(changes, { replace = false } = {}) {
  const isSame = addressWith(changes) === addressWith({});
  history[replace || isSame ? "replaceState" : "pushState"](null, "", addressWith(changes));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Makes a link change the state in place, unless it is being opened in a new tab. */
export function leadTo(link, changes) {
  link.href = addressWith(changes);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
  };
  return link;
}
