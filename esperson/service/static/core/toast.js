// A line at the foot of the window that says what was just done, or why it was not.

import { byId, element, fill } from "./dom.js";
import { prose } from "./states.js";

const SHOWN_MS = 12_000;

const toast = byId("toast");
let hiding;

export function say(text, ...controls) {
  show("", text, controls);
  hiding = setTimeout(() => toast.matches(":hover, :focus-within") || fill(toast), SHOWN_MS);
}

/** It stays until it is dismissed. */
export const complain = (error) => show("failed", error.message, []);

function show(className, text, controls) {
  clearTimeout(hiding);
  const dismiss = element("button.bare", { ariaLabel: "Dismiss", onclick: () => fill(toast) }, "×");
  fill(toast, element("div", { className }, element("p", {}, prose(text)), controls, dismiss));
}
