// The search view.

import { call, here } from "../core/api.js";
import { hasPages, lacking } from "../core/collections.js";
import { byId, element, fill } from "../core/dom.js";
import { FILTERS, leadTo, redraw } from "../core/location.js";
import { notice, Region } from "../core/states.js";
import { mergeButton, noteField, splitButton, verdictButtons } from "../review/decisions.js";
import { startSelection } from "../review/selection.js";
import { filtersIn, queryOf, showForm } from "./form.js";
import { overview } from "./overview.js";
import { peopleList, sortOut } from "./people.js";
import { personView } from "./person.js";
import { paging, summaryOf } from "./summary.js";

const results = new Region(byId("groups"));
const summary = byId("search-summary");
let search = { key: null, subject: null, answer: null };
let drawn = { answer: null, id: "", order: "", person: null };

const forget = () => (search.key = null);
for (const event of ["searched", "decided", "loaded"]) addEventListener(event, forget);

export async function showSearch(state, { isArriving }) {
  showForm(state);
  const key = JSON.stringify([state.collection, queryOf(state)]);
  if (key !== search.key) {
    const subject = JSON.stringify([state.collection, state.name]);
    search = { key, subject, answer: ask(state, subject === search.subject) };
  }
  const own = search;
  const answer = await own.answer;
  if (own !== search || !answer || byId("search-view").hidden) return null;
  const found = { ...answer, actions: (pages) => actionsFor(pages, answer) };
  if (isArriving || answer !== drawn.answer || state.person !== drawn.id || state.order !== drawn.order) {
    const person = state.person ? personOf(found, state.person) : null;
    drawn = { answer, id: state.person, order: state.order, person };
    startSelection(found.actions);
    draw(found, person, state);
  }
  return found;
}

/** Gives the answer if it has groups, and otherwise shows why not. */
async function ask(state, isSameName) {
  fill(summary, state.name && `Searching for ${state.name}…`);
  startSelection(null);
  if (!state.name) return welcome(state);
  const query = queryOf(state);
  const find = async (signal) => {
    try {
      const found = await call(here("search"), { query, signal });
      return found.groups.length ? { found } : { excuse: (await lacking("pages", signal)) ?? nothingFound(state) };
    } catch (error) {
      const excuse = error.code === "not_found" && (await lacking("pages", signal));
      if (!excuse) throw error;
      return { excuse };
    }
  };
  const retry = () => {
    forget();
    redraw();
  };
  const own = await results.wait(`Searching for ${state.name}`, find, { keep: isSameName, retry });
  if (own || !results.isWaiting) fill(summary);
  if (own?.excuse) results.show(own.excuse);
  return own?.found;
}

function welcome({ collection }) {
  byId("name").focus();
  const add = leadTo(element("a.button.primary", {}, "Add pages"), { view: "data" });
  const ready = notice("One name, many people", "Type a name to see its pages, sorted by who they are about.");
  const empty = notice("There is nothing to search yet", "Add your pages here, or try `esperson demo`.", add);
  results.show(hasPages(collection) ? ready : empty);
}

function nothingFound(state) {
  if (!filtersIn(state).length && !state.offset) {
    return notice("No page has this name", "Check the spelling, or choose another collection.");
  }
  const again = leadTo(element("a.button", {}, "Search without them"), { ...FILTERS, offset: "" });
  return notice("No page passes the filters", "There may be pages with this name outside them.", again);
}

/** Where regrouping has taken the id away from the person who was shown, the group with most of that one's pages. */
function personOf({ groups }, id) {
  const before = new Set(id === drawn.id ? drawn.person?.hits.map((hit) => hit.id) : []);
  const kept = (group) => group.hits.filter((hit) => before.has(hit.id)).length;
  const heir = groups.filter(kept).sort((a, b) => kept(b) - kept(a))[0];
  return heir ?? groups.find((group) => group.id === id);
}

function draw(found, group, state) {
  const sorted = sortOut(found.groups);
  const person = group && (sorted.people.find(({ id }) => id === group.id) ?? group);
  const gone = state.person && !person && element("p.record", {}, "That person is not a group of these results.");
  const main = person ? personView(person, found.name, state.order) : [gone, overview(sorted, found.name)];
  const list = sorted.people.length > 0 && peopleList(sorted, person);
  const layout = element(person ? "div.columns.has-person" : "div.columns", {}, list, element("div.stack", {}, main));
  fill(summary, summaryOf(found, sorted));
  results.show(paging(found, state), layout);
  if (person && document.activeElement === document.body)
    layout.querySelector(".person h2").focus({ preventScroll: true });
}

function actionsFor(pages, { name, groups }) {
  const touched = groups.filter(({ hits }) => hits.some(({ id }) => pages.includes(id)));
  const canSplit = touched.some(({ hits }) => hits.some(({ id }) => !pages.includes(id)));
  const [record] = touched.length === 1 ? touched[0].candidates.filter(({ status }) => status !== "no") : [];
  const buttons = [
    touched.length > 1 && pages.length > 1 && mergeButton(name, pages),
    touched.length === 1 && canSplit && splitButton(name, pages),
    record && verdictButtons(record.id, pages, `for record ${record.id}`),
  ].filter(Boolean);
  return buttons.length
    ? [buttons, noteField()]
    : element("p.quiet", {}, "To merge, select another person's pages too.");
}
