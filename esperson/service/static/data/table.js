// Shows how a table would be read, lets its columns' roles be corrected, and then loads it.

import { call, here } from "../core/api.js";
import { sizeOf } from "../core/collections.js";
import { byId, element, fill, table } from "../core/dom.js";
import { current } from "../core/location.js";
import { Region } from "../core/states.js";
import { capital, count } from "../core/words.js";
import { idOf, recordFields } from "../parts/records.js";
import { formOf } from "./dropping.js";
import { leftOut, reportOf } from "./report.js";

const ROLE_WORDS = { context: "A fact about them", key: "A unique value", label: "Not used", url: "Website", id: "Id" };
const MANY_COLUMNS = ["phone", "email", "url", "aliases", "reading", "context", "key"];

const form = byId("table-form");
const [preview, outcome] = ["table-preview", "table-outcome"].map((id) => new Region(byId(id)));
let files = [];
/** The roles that the user gave, by the column's header or number. */
let chosen = new Map();

for (const name of ["header", "encoding"]) form.elements[name].addEventListener("change", () => showPreview());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("target").reportValidity()) load();
});

export function previewTable(given) {
  [files, chosen] = [given, new Map()];
  form.reset();
  form.hidden = false;
  form.elements.others.parentElement.hidden = !sizeOf(current().collection).records;
  outcome.show();
  showPreview();
}

function options() {
  const columns = [...chosen].filter(([, role]) => role !== "key").map(([column, role]) => `${role}=${column}`);
  const keys = [...chosen.keys()].filter((column) => chosen.get(column) === "key");
  return {
    column: columns,
    key: keys,
    header: form.elements.header.value,
    encoding: form.elements.encoding.value.trim(),
  };
}

function showPreview() {
  byId("load").disabled = true;
  return preview.load("Reading the table", async (signal) => {
    const read = await call("preview", { query: options(), body: formOf(files), signal });
    byId("load").disabled = !read.read;
    fill(byId("load"), read.read && !read.more ? `Load ${count(read.read, "record")}` : "Load the table");
    const doubt =
      read.doubt &&
      element("p.record.doubt", {}, element("b", {}, "Which column has the names?"), "Give it the role Name.");
    const samples = read.records.map((each) =>
      element("div", {}, element("h4", {}, each.name, " ", idOf(each.id)), recordFields(each)),
    );
    const first =
      samples.length > 0 &&
      element("section", {}, element("h3", {}, "The first records"), element("div.samples", {}, samples));
    const columns = element(
      "div.stack",
      {},
      read.tables.map((each) => columnsOf(each, read.roles)),
    );
    return [doubt, element("div.halves", {}, columns, first), leftOut(read)];
  });
}

function columnsOf({ where, columns, encoding }, roles) {
  const row = ({ header, role }, place) => {
    // A number is safe whatever the header, but other worksheets may have their columns in another order.
    const isOwn = header && !/^\d+$/.test(header) && !/^column \d+$/i.test(header);
    const column = isOwn && columns.filter((each) => each.header === header).length === 1 ? header : String(place + 1);
    const name = header || `Column ${place + 1}`;
    const option = (value) =>
      element("option", { value, selected: value === role }, ROLE_WORDS[value] ?? capital(value.replace("_", " ")));
    const select = element(
      "select",
      { ariaLabel: `Role of ${name}` },
      [...new Set([...roles, "key", role])].map(option),
    );
    select.onchange = async () => {
      const isRival = ([, its]) => its === select.value && !MANY_COLUMNS.includes(its);
      chosen = new Map([...chosen].filter((choice) => !isRival(choice)));
      chosen.set(column, select.value);
      await showPreview();
      [...form.querySelectorAll("select")].find((each) => each.ariaLabel === select.ariaLabel)?.focus();
    };
    return [name, select];
  };
  const title = element("h3", {}, "How ", element("span.file", {}, where), " is read");
  return element(
    "section",
    {},
    title,
    table("table.roles", ["Column", "Role"], columns.map(row)),
    encoding && element("p.size", {}, `The text is in ${encoding}.`),
  );
}

async function load() {
  const others = form.elements.others.value;
  const query = { ...options(), ...(others && { [others]: true }) };
  form.hidden = true;
  const send = () => call(here("uploads", "records"), { method: "PUT", query, body: formOf(files) });
  const report = await outcome.wait("Loading the table", send, { retry: load });
  if (report) outcome.show(reportOf(report, "record"));
  else form.hidden = false;
  dispatchEvent(new Event("loaded"));
}
