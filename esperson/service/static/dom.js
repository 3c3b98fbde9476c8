// Builds elements. Strings only ever become text nodes, so a page's text is never markup.

const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;

export const byId = (id) => document.getElementById(id);

/** `element("p.note", {title: "…"}, "text", child)`. Children that are null, false or empty are left out. */
export function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  const content = children.flat(Infinity).filter(Boolean);
  made.classList.add(...classes);
  made.append(...content);
  // Otherwise the browser may draw kanji in their Chinese forms.
  if (content.some((child) => typeof child === "string" && JAPANESE.test(child))) made.lang = "ja";
  return made;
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

export const count = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export const percent = (share) => `${Math.round(share * 100)}%`;

export function chips(items) {
  const chip = ({ kind, text }) => element("li.chip", { title: kind ?? "" }, kind && element("small", {}, kind), text);
  return items.length > 0 && element("ul.chips", {}, items.map(chip));
}
