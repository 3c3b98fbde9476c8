// The records by status.

import { element, table, tag } from "../core/dom.js";
import { keepPlace, leadTo, place } from "../core/location.js";
import { capital, confidence, count, figure } from "../core/words.js";
import { recordLink } from "../parts/records.js";
import { possibleGroups } from "./results.js";

const ROWS_AT_ONCE = 100;
const TONES = { match: "good", possible: "doubt", "namesakes only": "plain", "no hits": "plain" };
const STATUSES = Object.keys(TONES);
const QUEUE = "queue";

export const statusTag = ({ status }) => tag(TONES[status], capital(status));

function withStatus(screening, status) {
  if (status === QUEUE) return screening.queue();
  const all = [...screening.results.values()].filter((result) => !status || result.status === status);
  return all.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
}

export function statusTabs(screening, chosen) {
  const tabs = [["", "All"], [QUEUE, "To review"], ...STATUSES.map((status) => [status, capital(status)])];
  return tabs.map(([status, words]) => {
    const number = element("b", {}, figure(withStatus(screening, status).length));
    const tab = element(`a.${status === QUEUE ? "doubt" : (TONES[status] ?? "plain")}`, {}, number, " ", words);
    tab.ariaCurrent = status === chosen ? "true" : null;
    return leadTo(tab, { status }, { replace: true });
  });
}

/** `words` narrows the rows to those whose name or id has them. */
export function resultsTable(screening, status, words, redraw) {
  const plain = (text) =>
    text
      .normalize("NFKD")
      .replace(/[\p{M}\s]/gu, "")
      .toLowerCase();
  const rows = withStatus(screening, status).filter(
    ({ id, name }) => !words || plain(name + id).includes(plain(words)),
  );
  if (!rows.length) return screening.stage !== "running" && element("p.card.quiet", {}, "No record is in this list.");
  const shown = place().rows ?? ROWS_AT_ONCE;
  const onclick = () => {
    keepPlace({ rows: shown + ROWS_AT_ONCE });
    redraw();
  };
  const more =
    rows.length > shown && element("button.bare.more", { onclick }, `Show more of the ${count(rows.length, "record")}`);
  const headings = ["Record", "Status", "Best fit", "Pages", "Review"];
  return element("div.card", {}, table("table.screened", headings, rows.slice(0, shown).map(cells)), more);
}

function cells(result) {
  const [best] = result.groups;
  const waiting = possibleGroups(result).length;
  const open = element("a.button.stop", {}, waiting ? `Review ${waiting}` : "Open");
  open.ariaLabel = `${waiting ? "Review" : "Open"} ${result.name} ${result.id}`;
  const fit = best && [best.label, " ", element("span.size", {}, confidence(best.candidates[0].confidence))];
  const problem = result.problem && element("p.problem", {}, result.problem);
  return [recordLink(result), statusTag(result), [fit, problem], pages(result), leadTo(open, { client: result.id })];
}

function pages(result) {
  const size = (groups) => groups.reduce((sum, { hits }) => sum + hits.length, 0);
  const possible = size(possibleGroups(result));
  const changed = result.new?.length || result.left?.length;
  const parts = changed
    ? [
        [result.new.length, "new"],
        [result.left.length, "left"],
      ]
    : [
        [size(result.groups) - possible, "matching"],
        [possible, "possible"],
      ];
  const said = parts.filter(([number]) => number).map(([number, words]) => `${figure(number)} ${words}`);
  return said.join(", ") || (result.total > 0 && element("span.quiet", {}, `${figure(result.total)} of others`));
}
