// A card for each person, and one for the lone pages.

import { element } from "../core/dom.js";
import { count } from "../core/words.js";
import { hitList } from "../parts/hits.js";
import { glance } from "../parts/profile.js";
import { recordLine } from "../parts/records.js";
import { badge, isPossible, personLink } from "./people.js";

const HITS_SHOWN = 2;
const LONE_SHOWN = 8;

export function overview({ people, lone }, name) {
  return [people.map((person) => personCard(person, name)), lone.length > 0 && loneCard(lone, name)];
}

function personCard(person, name) {
  const size = element("span.size", {}, count(person.hits.length, "page"));
  const heading = element("header", {}, badge(person), element("h2", {}, personLink(person, "a.stop")), size);
  const hits = hitList(person.id, person.hits, name, HITS_SHOWN);
  return element("article.card.group", {}, heading, glance(person), recordLine(person), hits);
}

function loneCard(lone, name) {
  const heading = element("header", {}, element("h2", {}, count(lone.length, "lone page")));
  const about =
    "Each is too unlike the other pages to join them. It may be about someone else, or say too little to tell.";
  const doubts = new Map(lone.filter(isPossible).map((group) => [group.hits[0].id, group]));
  const below = ({ id }) => doubts.has(id) && recordLine(doubts.get(id));
  const pages = lone.flatMap((group) => group.hits);
  const hits = hitList("lone", pages, name, LONE_SHOWN, below);
  return element("article.card.lone", { tabIndex: -1 }, heading, element("p.quiet", {}, about), hits);
}
