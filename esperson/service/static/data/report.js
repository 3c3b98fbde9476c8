// What a load did, and what it left out.

import { disclosure, element } from "../core/dom.js";
import { prose } from "../core/states.js";
import { count, figure } from "../core/words.js";

const PROBLEMS_SHOWN = 200;

export function reportOf(report, noun) {
  const counts = ["added", "updated", "unchanged", "deleted"].filter((key) => report[key]);
  const said = counts.map((key) => `${count(report[key], noun)} ${key}`).join(", ");
  const tone = !said ? "bad" : report.problems.length ? "doubt" : "good";
  return [element(`p.record.${tone}`, {}, element("b", {}, said || `No ${noun} was added`)), leftOut(report)];
}

export function leftOut({ problems, skipped }) {
  return [list(problems, "could not be used", true), list(skipped, "passed over", false)];
}

function list(problems, words, open) {
  if (!problems.length) return null;
  const row = ({ where, cause }) => element("li", {}, element("b", {}, where), " ", prose(cause));
  const rest = problems.length > PROBLEMS_SHOWN && element("li", {}, `And ${problems.length - PROBLEMS_SHOWN} more.`);
  const rows = element("ul.problems", { tabIndex: 0 }, problems.slice(0, PROBLEMS_SHOWN).map(row), rest);
  const hasOption = problems.some(({ cause }) => /--(overwrite|encoding)/.test(cause));
  const hint = hasOption && element("p.size", {}, "Those options are in this card too.");
  return Object.assign(disclosure(`${figure(problems.length)} ${words}`, rows, hint), { open });
}
