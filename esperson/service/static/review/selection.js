// The pages that are ticked, and the bar that offers what can be decided about them.

import { byId, element, fill } from "../core/dom.js";
import { count } from "../core/words.js";

const bar = byId("selection");
const chosen = new Set();
const pagesOf = new WeakMap();
let actionsFor = null;

/** `actions(ids)` gives the buttons for those pages. */
export function startSelection(actions) {
  actionsFor = actions;
  chosen.clear();
  draw();
}

/** Ticks all of the hits at once. */
export function checkbox(hits, label) {
  const ids = hits.map(({ id }) => id);
  const onchange = () => {
    for (const id of ids) chosen[box.checked ? "add" : "delete"](id);
    draw();
  };
  const box = element("input", { type: "checkbox", ariaLabel: `Select ${label}`, onchange });
  pagesOf.set(box, ids);
  tick(box);
  return element("label.pick", {}, box);
}

function tick(box) {
  const ids = pagesOf.get(box);
  box.checked = ids.every((id) => chosen.has(id));
  box.indeterminate = !box.checked && ids.some((id) => chosen.has(id));
}

function draw() {
  document.querySelectorAll(".pick input").forEach(tick);
  bar.hidden = chosen.size === 0;
  if (bar.hidden) return fill(bar);
  const clear = element(
    "button.bare",
    { ariaKeyShortcuts: "Escape", onclick: () => startSelection(actionsFor) },
    "Clear",
  );
  const actions = element("div.actions", {}, actionsFor([...chosen]));
  fill(bar, element("b", {}, `${count(chosen.size, "page")} selected`), actions, clear);
}
