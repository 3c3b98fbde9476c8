// One record beside the people who are, or may be, the one that it describes.

import { disclosure, element, tag } from "../core/dom.js";
import { leadTo, NO_SEARCH } from "../core/location.js";
import { confidence, count } from "../core/words.js";
import { hitLink, hitList } from "../parts/hits.js";
import { glance, profile } from "../parts/profile.js";
import { fieldChecks, idOf, recordFields } from "../parts/records.js";
import { noteField, verdictButtons } from "../review/decisions.js";
import { decisionList } from "../review/log.js";
import { possibleGroups } from "./results.js";
import { statusTag } from "./table.js";

const HITS_SHOWN = 3;
const DECISIONS_SHOWN = 5;

export function recordReview(record, result) {
  const possible = possibleGroups(result);
  const matching = result.groups.filter(isMatch);
  const cards = (title, groups) =>
    groups.length > 0 && [element("h2.part", {}, title), groups.map((group) => groupCard(group, result))];
  const main = [
    result.problem && element("p.record.bad", { role: "alert" }, element("b", {}, "Not fully checked"), result.problem),
    !result.groups.length && !result.problem && element("p.card", {}, whyNothing(result)),
    cards("To review", possible),
    cards("Matches", matching),
    result.decisions.length > 0 && [
      element("h2.part", {}, "Decisions"),
      element("div.card", {}, decisionList("decisions", result.decisions, DECISIONS_SHOWN)),
    ],
  ];
  return element("div.columns", {}, recordCard(record, result), element("div.stack", {}, main));
}

function whyNothing({ total }) {
  return total
    ? `The name is in ${count(total, "page")}, all of which seem to be about other people.`
    : "No page has this name.";
}

function recordCard(record, result) {
  const everyone = element("a", {}, `See all ${count(result.total, "page")} with this name`);
  const changes = (ids, words) => {
    const list = element(
      "ul",
      {},
      ids?.map((id) => element("li", {}, hitLink(hitOf(id, result)))),
    );
    return ids?.length > 0 && disclosure(`${count(ids.length, "page")} ${words}`, list);
  };
  return element(
    "aside.card.own",
    { ariaLabel: "The record" },
    element("header", {}, element("h2", {}, record.name, " ", idOf(record.id)), statusTag(result)),
    recordFields(record),
    possibleGroups(result).length > 0 && result.groups.filter(isMatch).map(matchLine),
    changes(result.new, "new since last seen"),
    changes(result.left, "gone since last seen"),
    result.total > 0 && element("p", {}, leadTo(everyone, { view: "search", ...NO_SEARCH, name: record.name })),
  );
}

const isMatch = (group) => group.candidates[0].status === "match";

/** The doubts come first in the column beside it, and are easier to judge with the match in sight. */
function matchLine({ label, hits }) {
  return element("p.record.good", {}, "Matches", element("b", {}, label), count(hits.length, "page"));
}

const hitOf = (id, { groups }) => groups.flatMap(({ hits }) => hits).find((hit) => hit.id === id) ?? { id };

function groupCard(group, result) {
  const [candidate] = group.candidates;
  const open = group.hits.filter(({ decided }) => decided !== "confirmed").map(({ id }) => id);
  const sureness = tag(
    candidate.status === "match" ? "good" : "doubt",
    open.length ? confidence(candidate.confidence) : "Confirmed",
  );
  const fresh = group.hits.filter(({ id }) => result.new?.includes(id)).length;
  const size = element("span.size", {}, count(group.hits.length, "page"), fresh > 0 && `, ${fresh} new`);
  const ending = group.hits.length > 1 ? count(open.length, "page") : "";
  return element(
    `article.card.group.stop.${candidate.status}`,
    { tabIndex: -1 },
    element("header", {}, element("h2", {}, group.label, sureness), size),
    glance(group),
    fieldChecks(candidate.facts, "Pages"),
    group.profile.length > 0 && disclosure("The whole profile, with its sources", profile(group)),
    open.length > 0 && element("div.actions", {}, verdictButtons(result.id, open, ending), noteField()),
    hitList(group.id, group.hits, result.name, HITS_SHOWN),
  );
}
