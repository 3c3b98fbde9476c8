// The collections and their sizes, which others may change while the page is open.

import { call } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { current, go, leadTo, NO_SCREENING } from "./location.js";
import { notice } from "./states.js";

const REFRESH_MS = 30_000;

const chooser = byId("collection");
let collections = [];

export const sizeOf = (name) => collections.find((each) => each.name === name) ?? { pages: 0, records: 0 };

export const hasPages = (name) => Boolean(sizeOf(name).pages || sizeOf(name).source);

export async function refreshCollections(options) {
  collections = await call("collections", options);
  showCollections();
}

export function showCollections() {
  const names = [...new Set([...collections.map(({ name }) => name), current().collection])].filter(Boolean).sort();
  // Replacing the options would close a list that is open.
  if (String(names) !== String([...chooser.options].map(({ value }) => value))) {
    fill(
      chooser,
      names.map((name) => element("option", {}, name)),
    );
  }
  chooser.value = current().collection;
}

export function usualCollection(view) {
  const useful = collections.filter((each) => (view === "search" ? hasPages(each.name) : each.records));
  return (useful.find((each) => each.name === "default") ?? useful[0] ?? collections[0])?.name ?? "default";
}

/** A notice if the collection has no `kind`, "pages" or "records", and else null. It asks the service afresh. */
export async function lacking(kind, signal) {
  await refreshCollections({ signal });
  const { collection } = current();
  if (kind === "pages" ? hasPages(collection) : sizeOf(collection).records) return null;
  const add = leadTo(element("a.button.primary", {}, kind === "pages" ? "Add pages" : "Add a table"), { view: "data" });
  return notice(`No ${kind}`, `The collection “${collection}” has no ${kind}, so nothing can be checked in it.`, add);
}

// A failure here is shown by the next thing that the user asks for.
const refreshQuietly = () => document.hidden || refreshCollections({ mayAsk: false }).catch(() => {});

chooser.addEventListener("change", () => go({ collection: chooser.value, offset: "", person: "", ...NO_SCREENING }));
for (const event of ["focus", "pointerenter"]) chooser.addEventListener(event, refreshQuietly);
addEventListener("focus", refreshQuietly);
setInterval(refreshQuietly, REFRESH_MS);
