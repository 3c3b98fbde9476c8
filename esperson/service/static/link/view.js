// The view that links the mentions in a pasted text. The text stays in this tab, out of the address and the history.

import { call, here } from "../core/api.js";
import { lacking } from "../core/collections.js";
import { byId, element, fill } from "../core/dom.js";
import { notice, Region } from "../core/states.js";
import { count, figure } from "../core/words.js";
import { linkedText } from "./mentions.js";

const [TEXT, SENT] = ["esperson-text", "esperson-text-sent"];

const results = new Region(byId("mentions"));
const [form, input, summary] = ["link-form", "text", "link-summary"].map(byId);
let shownFor = null;
let underWay = null;

input.value = sessionStorage.getItem(TEXT) ?? "";
input.addEventListener("input", () => {
  sessionStorage.removeItem(SENT);
  try {
    sessionStorage.setItem(TEXT, input.value);
  } catch {
    // The text is past the browser's quota, and an older one must not come back in its place.
    sessionStorage.removeItem(TEXT);
  }
});
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value !== underWay?.text) link();
});
addEventListener("loaded", () => (shownFor = null));

export async function showLink({ collection }) {
  if (collection === shownFor) return;
  shownFor = collection;
  await (sessionStorage.getItem(SENT) ? link() : welcome());
}

function welcome() {
  underWay = null;
  fill(summary);
  results.show(notice("Who is meant?", "Paste a text to see which of your records each name in it stands for."));
}

async function link() {
  const text = input.value;
  if (!text.trim()) return welcome();
  const own = (underWay = { text });
  sessionStorage.setItem(SENT, "yes");
  fill(summary);
  const ask = async (signal) => {
    const excuse = await lacking("records", signal);
    return excuse ? { excuse } : (await call(here("link"), { body: [{ text }], signal }))[0];
  };
  const answer = await results.wait("Linking", ask, { retry: link });
  if (underWay === own) underWay = null;
  if (answer) results.show(answer.excuse ?? outcome(text, answer.mentions));
}

function outcome(text, mentions) {
  if (!mentions.length) return notice("No names were found", "Try a longer text, or choose another collection.");
  const linked = mentions.filter(({ record }) => record !== null).length;
  fill(summary, element("b", {}, count(mentions.length, "mention")), `, ${figure(linked)} linked to a record`);
  return linkedText(text, mentions);
}
