// Who a search found: the people, largest first, and the pages that joined nobody.

import { element, tag } from "../core/dom.js";
import { leadTo } from "../core/location.js";
import { count } from "../core/words.js";
import { foldingList } from "../parts/folding.js";
import { articles } from "../parts/hits.js";
import { checkbox } from "../review/selection.js";

const COLOURS = 6;
const PEOPLE_LISTED = 8;

export const isPossible = (group) => group.candidates.some(({ status }) => status === "possible");

/** One article shows no more than that somebody has the name, unless a record or a reviewer says who. */
function isLone(group) {
  const isKnown = group.record || group.hits.some(({ decided }) => decided && decided !== "rejected");
  return articles(group.hits).length === 1 && !isKnown;
}

/** `people` are groups with a `number`, and `lone` are groups too, with those first that may have a record. */
export function sortOut(groups) {
  const people = groups.filter((group) => !isLone(group)).sort((a, b) => b.hits.length - a.hits.length);
  return {
    people: people.map((group, place) => ({ ...group, number: place + 1 })),
    lone: groups.filter(isLone).sort((a, b) => isPossible(b) - isPossible(a)),
  };
}

const colourOf = ({ number }) => `colour-${(number - 1) % COLOURS}`;

export function badge(person) {
  return person.number && element(`span.badge.${colourOf(person)}`, { ariaHidden: "true" }, String(person.number));
}

export const personLink = (person, selector) =>
  leadTo(element(selector, {}, person.label), { person: person.id, order: "" });

export function peopleList({ people, lone }, chosen) {
  const row = (person) => {
    const link = personLink(person, "a.title");
    link.ariaCurrent = person.id === chosen?.id ? "true" : null;
    const share = element("meter", { max: people[0].hits.length, value: person.hits.length, ariaHidden: "true" });
    const record = person.record ? tag("good", "Record") : isPossible(person) && tag("doubt", "Possible record");
    const size = element("p.share", {}, share, element("span.size", {}, count(person.hits.length, "page")));
    const about = element("div", {}, element("p", {}, link, record), size);
    return element(`li.${colourOf(person)}`, {}, checkbox(person.hits, person.label), badge(person), about);
  };
  const open = chosen?.number > PEOPLE_LISTED;
  const toLone = () => document.querySelector(".card.lone").focus();
  const rest =
    lone.length > 0 && !chosen && element("button.bare", { onclick: toLone }, count(lone.length, "lone page"));
  const list = foldingList("ol", "people", people, row, { few: PEOPLE_LISTED, open });
  return element("nav.card.people", { ariaLabel: "People" }, element("h2", {}, "People"), list, rest);
}
