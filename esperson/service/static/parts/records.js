// A record wherever it is named, its fields, and how they compare with a text.

import { address, element, table, tag } from "../core/dom.js";
import { leadTo } from "../core/location.js";
import { capital, confidence, whyNoRecord } from "../core/words.js";

const VERDICTS = { agrees: ["good", "✓ Agrees"], conflicts: ["bad", "✕ Conflicts"], unknown: ["plain", "? Unknown"] };

export const recordLink = ({ id, name }) => leadTo(element("a.record-link", {}, name, " ", idOf(id)), { record: id });

export const idOf = (id) => element("span.id", {}, id);

/** The record that a group is about, or may be about, or why there is none. */
export function recordLine(group) {
  const line = (tone, words, record) => {
    const sureness = element("span.confidence", {}, `${confidence(record.confidence)} confidence`);
    return element(`p.record.${tone}`, {}, words, recordLink(record), sureness);
  };
  if (group.record) return line("good", "Record", group.record);
  const possible = group.candidates.filter(({ status }) => status === "possible");
  if (possible.length) return possible.map((candidate) => line("doubt", "Possibly", candidate));
  return group.reason && element("p.record.none", {}, element("b", {}, "No record"), whyNoRecord(group.reason));
}

export function recordFields(record) {
  const fields = [
    ["Also called", record.aliases.join(", ")],
    ["Read as", record.readings.join(", ")],
    ...Object.entries(record.columns),
    ...Object.entries(record.keys).map(([kind, all]) => [kind, kind === "url" ? all.map(address) : all.join(", ")]),
    ["Part of", record.parent && recordLink({ id: record.parent })],
    ["Description", record.description],
  ].filter(([, value]) => value);
  if (!fields.length) return element("p.quiet", {}, "The record has nothing but its name.");
  const field = ([name, value]) => [element("dt", {}, capital(name)), element("dd", {}, value)];
  return element("dl.fields", {}, fields.map(field));
}

/** `where` heads the side that the record is compared with. */
export function fieldChecks(facts, where) {
  const side = (value) => value ?? element("span.quiet", {}, "Not stated");
  const said = ({ text, why }) => [side(text), why && why !== text && element("small", {}, why)];
  const row = (fact) => [capital(fact.field), side(fact.record), said(fact), tag(...VERDICTS[fact.verdict])];
  return facts.length > 0 && table("table.checks", ["Field", "Record", where, "Verdict"], facts.map(row));
}
