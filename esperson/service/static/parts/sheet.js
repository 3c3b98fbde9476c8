// The sheet over the page, which shows the hit or the record that the address names.

import { call, here } from "../core/api.js";
import { byId, element, fill } from "../core/dom.js";
import { closeSheet, leadTo, NO_SCREENING, NO_SEARCH } from "../core/location.js";
import { Region } from "../core/states.js";
import { hitDetails } from "./hit-details.js";
import { idOf, recordFields } from "./records.js";

const sheet = byId("details");
const body = new Region(byId("details-body"));
let shown = null;

// The sheet closes when the address has changed, so that no click falls between the two.
sheet.addEventListener("cancel", (event) => {
  event.preventDefault();
  closeSheet();
});
sheet.addEventListener("close", () => shown && !sheet.open && closeSheet());
sheet.addEventListener("click", (event) => event.target.matches(".sheet, .close") && closeSheet());

/** `found` is what the view shows: `{groups, actions}`. */
export function showSheet(state, found) {
  const wanted = state.record || state.hit ? JSON.stringify([state.collection, state.record, state.hit]) : null;
  if (wanted === shown) return;
  shown = wanted;
  if (!wanted) return sheet.close();
  fill(byId("details-kind"), state.record ? "Record" : "Page");
  if (state.record) body.load("Opening the record", (signal) => recordDetails(state.record, signal));
  else body.show(hitDetails(state.hit, found));
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
}

async function recordDetails(id, signal) {
  const record = await call(here("records", id), { signal });
  const screen = leadTo(element("a.button", {}, "Screen this record"), { view: "screen", ...NO_SCREENING, client: id });
  const search = leadTo(element("a.button", {}, "Search for the name"), {
    view: "search",
    ...NO_SEARCH,
    name: record.name,
  });
  const title = element("h2", {}, record.name, " ", idOf(id));
  return [title, recordFields(record), element("div.actions", {}, screen, search)];
}
