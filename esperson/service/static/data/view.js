// The view that adds pages and a table to a collection.

import { hasPages, refreshCollections, sizeOf } from "../core/collections.js";
import { byId, element, fill } from "../core/dom.js";
import { current, go, leadTo, NO_SCREENING } from "../core/location.js";
import { complain } from "../core/toast.js";
import { count } from "../core/words.js";
import { onFiles } from "./dropping.js";
import { addPages } from "./pages.js";
import { previewTable } from "./table.js";

const target = byId("target");
let shownFor = null;

target.addEventListener("input", () => {
  if (target.value.trim()) go({ collection: target.value.trim(), ...NO_SCREENING }, { replace: true });
});
onFiles(byId("pages-zone"), (files) => target.reportValidity() && addPages(files));
onFiles(byId("table-zone"), (files) => target.reportValidity() && previewTable(files));
addEventListener("loaded", () => refreshCollections().then(() => showData(current()), complain));

export function showData({ collection }) {
  if (collection !== shownFor && collection !== target.value.trim()) target.value = collection;
  shownFor = collection;
  const { pages, records } = sizeOf(collection);
  const has = `It has ${count(pages, "page")} and ${count(records, "record")}.`;
  fill(byId("target-size"), pages || records ? has : "It is made when you add to it.");
  const screen = leadTo(element("a.button.primary", {}, "Screen the table"), { view: "screen", ...NO_SCREENING });
  const search = leadTo(element("a.button", {}, "Search for a name"), { view: "search" });
  fill(byId("next-steps"), hasPages(collection) && [records > 0 && screen, search]);
}
