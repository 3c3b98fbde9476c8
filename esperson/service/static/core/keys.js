// Single keys. Most press the nearest control that has that key, so the keyboard can do just what the mouse can.

import { byId } from "./dom.js";
import { go } from "./location.js";

const TYPING = "input:not([type=range], [type=checkbox], [type=file]), textarea, select";
const STOPS = "main .stop";

const OWN_KEYS = {
  "/": () => {
    go({ view: "search" });
    byId("name").select();
    byId("name").focus();
  },
  "?": () => byId("keys").showModal(),
  j: () => step(1),
  k: () => step(-1),
  x: () => document.activeElement.closest("li")?.querySelector(":scope > .pick input")?.click(),
};

/** What a key does where no control in reach has it. */
const fallbacks = new Map();

export const whenNoControlHas = (key, action) => fallbacks.set(key, { click: action });

const isThere = (each) => each.checkVisibility() && !each.closest("[inert]");

function step(way) {
  const stops = [...document.querySelectorAll(STOPS)].filter(isThere);
  const side = way > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const from = document.activeElement;
  // With the focus nowhere, as after a decision, it goes on from what is in sight.
  if (from === document.body) stops.find((each) => each.getBoundingClientRect().top >= 0)?.focus();
  else
    stops
      .filter((each) => from.compareDocumentPosition(each) & side)
      .at(way > 0 ? 0 : -1)
      ?.focus();
}

/** A key that decides never reaches into a card that lacks the focus. */
function controlFor(key) {
  const dialog = document.querySelector("dialog[open]");
  const all = [...(dialog ?? document).querySelectorAll(`[aria-keyshortcuts="${CSS.escape(key)}"]`)].filter(isThere);
  if (dialog) return all[0];
  const card = byId("selection").hidden ? document.activeElement.closest(".card") : null;
  return all.find((each) => card?.contains(each)) ?? all.find((each) => !each.closest(".card")) ?? fallbacks.get(key);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches(TYPING)) return;
  const own = !document.querySelector("dialog[open]") && Object.hasOwn(OWN_KEYS, event.key) && OWN_KEYS[event.key];
  // A key that is held down would answer for people whom nobody has looked at.
  const control = !own && !event.repeat && controlFor(event.key);
  if (own || control) event.preventDefault();
  if (own) own();
  else if (control) control.click();
});
byId("show-keys").addEventListener("click", OWN_KEYS["?"]);
