// The name, the filters and the strictness.

import { byId, element, fill } from "../core/dom.js";
import { current, FILTERS, go } from "../core/location.js";

const SLIDER_PAUSE_MS = 150;
const FROM_THE_TOP = { offset: "", person: "", order: "" };

const [form, slider, reset, toggle, panel] = ["search-form", "strictness", "reset", "show-filters", "filters"].map(
  byId,
);
const typed = ["name", "method", ...Object.keys(FILTERS)].map((key) => form.elements[key]);
const given = {};
let sliding;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  dispatchEvent(new Event("searched"));
  go({ ...Object.fromEntries(typed.map((field) => [field.name, field.value.trim()])), ...FROM_THE_TOP });
});
slider.addEventListener("input", () => {
  clearTimeout(sliding);
  sliding = setTimeout(() => go({ strictness: slider.value }, { replace: true }), SLIDER_PAUSE_MS);
});
reset.addEventListener("click", () => {
  go({ strictness: "0" }, { replace: true });
  slider.focus();
});
toggle.addEventListener("click", () => showFilters(panel.hidden));
byId("clear-filters").addEventListener("click", () => {
  for (const key of Object.keys(FILTERS)) form.elements[key].value = "";
  if (current().name) form.requestSubmit();
});

export const filtersIn = (state) => Object.keys(FILTERS).filter((key) => state[key] && key !== "size");

export function showForm(state) {
  // What is being typed stays, unless the address itself has another value for that field.
  for (const field of typed.filter(({ name }) => given[name] !== state[name])) {
    field.value = given[field.name] = state[field.name];
  }
  slider.value = state.strictness;
  reset.disabled = Number(state.strictness) === 0;
  byId("tuning").hidden = !state.name;
  const set = filtersIn(state).length;
  fill(toggle, "Filters", set > 0 && element("span.number", {}, String(set)));
}

export function queryOf(state) {
  const { name, query, site, since, until, size, offset, strictness, method } = state;
  const meta = state.meta.split(";").map((pair) => pair.trim());
  return { name, query, site, since, until, meta, size, offset, strictness, method };
}

function showFilters(isShown) {
  panel.hidden = !isShown;
  toggle.ariaExpanded = String(isShown);
}
