// What a search found, in a line, and the ways to the hits that it left out.

import { element } from "../core/dom.js";
import { leadTo } from "../core/location.js";
import { count, figure } from "../core/words.js";

const MOST_AT_ONCE = 1000;

/** The groups are a judgement, and a lone page is no proof of one more person. */
export function summaryOf(found, { people, lone }) {
  const who = people.length ? `Probably ${count(people.length, "person", "people")}` : "No one stands out";
  const others = lone.length > 0 && `, and ${count(lone.length, "lone page")}`;
  const all = count(found.total, "page");
  const among = found.grouped < found.total ? `${figure(found.grouped)} of ${all}` : all;
  return [element("b", {}, who), others, `, in ${among} with the name ${found.name}`];
}

export function paging(found, state) {
  const offset = Number(state.offset);
  if (!found.unseen && !offset) return null;
  const link = (words, changes) => leadTo(element("a.button", {}, words), { person: "", order: "", ...changes });
  const most = Math.min(found.total, MOST_AT_ONCE);
  const more = most === found.total ? `Group all ${figure(most)}` : `Group ${figure(most)}`;
  const left = found.unseen ? `${count(found.unseen, "more page")} to see.` : "These are the last pages.";
  return element(
    "div.paging",
    {},
    element("p", {}, offset > 0 && `From hit ${figure(offset + 1)} on. `, left),
    offset > 0 && link("First pages", { offset: "" }),
    found.next && link("Next pages", { offset: String(found.next) }),
    Math.max(found.grouped, Number(state.size)) < most && link(more, { offset: "", size: String(most) }),
  );
}
