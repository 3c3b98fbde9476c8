// Builds elements. Strings only ever become text nodes, so a page's text is never markup.

const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;

export const byId = (id) => document.getElementById(id);

/** Replaces the children. Those that are null, false or empty are left out, and lists are flattened. */
export function fill(parent, ...children) {
  const content = children.flat(Infinity).filter(Boolean);
  parent.replaceChildren(...content);
  // Otherwise the browser may draw kanji in their Chinese forms.
  if (content.some((child) => typeof child === "string" && JAPANESE.test(child))) parent.lang = "ja";
  else parent.removeAttribute("lang");
  return parent;
}

/** `element("p.note", {title: "…"}, "text", child)` */
export function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  made.classList.add(...classes);
  return fill(made, children);
}

/** The text, with each [start, end] wrapped. Offsets count code points, where JavaScript counts UTF-16 units. */
export function marked(text, spans, wrap = (inside) => element("mark", {}, inside)) {
  const points = [...text];
  const pieces = [];
  let done = 0;
  spans.forEach(([start, end], number) => {
    if (start < done) return;
    pieces.push(points.slice(done, start).join(""), wrap(points.slice(start, end).join(""), number));
    done = end;
  });
  return [...pieces, points.slice(done).join("")];
}

/** A link if the address is http(s), and plain text if it is anything else. */
export function address(url) {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return url && element("span.address", {}, url);
  const properties = { href: url, target: "_blank", rel: "noopener noreferrer" };
  return element("a.address", properties, url.replace(/^https?:\/\/(www\.)?/i, ""));
}

export function chips(items) {
  const chip = ({ kind, text }) => element("li.chip", {}, kind && element("small", {}, kind), text);
  return items.length > 0 && element("ul.chips", {}, items.map(chip));
}

/** `tone` is good, doubt, bad or plain. Unlike a margin, the space goes when the tag starts a line. */
export const tag = (tone, text) => [" ", element(`span.tag.${tone}`, {}, text)];

export const disclosure = (summary, ...content) => element("details", {}, element("summary", {}, summary), content);

/** Gives a button or link a key, which core/keys.js presses it by. */
export function withKey(key, control) {
  control.ariaKeyShortcuts = key;
  control.append(element("kbd", { ariaHidden: "true" }, key));
  return control;
}

/** Each cell knows its heading, which it shows where the screen is too narrow for columns. */
export function table(selector, headings, rows) {
  const head = element(
    "tr",
    {},
    headings.map((heading) => element("th", { scope: "col" }, heading)),
  );
  const cell = (content, place) => {
    const made = element("td", {}, content);
    made.dataset.heading = headings[place];
    return made;
  };
  const body = rows.map((cells) => element("tr", {}, cells.map(cell)));
  return element(selector, {}, element("thead", {}, head), element("tbody", {}, body));
}
