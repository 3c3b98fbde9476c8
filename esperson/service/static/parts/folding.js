// A list that shows its first few rows, and the rest on request.

import { element, fill } from "../core/dom.js";
import { keepPlace, place } from "../core/location.js";
import { figure } from "../core/words.js";

/** `key` names the list in the history, so that it is as long after a reload or Back. `open` overrides that. */
export function foldingList(selector, key, items, row, { few, open = false }) {
  const list = element(selector, {});
  // A button in place of one last row would save no room.
  if (items.length <= few + 1) return fill(list, items.map(row));

  const first = items.slice(0, few).map(row);
  const button = element("button.bare.more", { onclick: toggle });
  let isOpen = open || place().unfolded.includes(key);

  function draw() {
    fill(list, first, isOpen && items.slice(few).map(row));
    button.ariaExpanded = String(isOpen);
    return fill(button, isOpen ? "Show fewer" : `Show ${figure(items.length - few)} more`);
  }

  function toggle() {
    isOpen = !isOpen;
    keepPlace({ unfolded: [...place().unfolded.filter((each) => each !== key), ...(isOpen ? [key] : [])] });
    draw();
    if (isOpen) list.children[few].querySelector("a")?.focus();
    else button.scrollIntoView({ block: "center" });
  }

  return [list, draw()];
}
