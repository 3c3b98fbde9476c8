// What a region shows when it has no results: nothing yet, loading, or an error.

import { element } from "./dom.js";

/** Text between backticks is a command. */
export function notice(title, text, ...more) {
  const pieces = text.split("`").map((piece, number) => (number % 2 ? element("code", {}, piece) : piece));
  return element("div.state", {}, element("h2", {}, title), element("p", {}, pieces), more);
}

export function failure(error, retry) {
  const shown = notice("That did not work", error.message, element("button", { onclick: retry }, "Try again"));
  shown.classList.add("failed");
  shown.role = "alert";
  return shown;
}

/** An element that shows the outcome of the latest request, however the answers are ordered. */
export class Region {
  #element;
  #request;

  constructor(shown) {
    this.#element = shown;
  }

  show(...content) {
    this.#request?.abort();
    this.#element.ariaBusy = "false";
    this.#element.replaceChildren(...content.flat().filter(Boolean));
  }

  /** `make` is given an abort signal. Earlier results stay, dimmed, until the new ones are there. */
  async load(make) {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    this.#element.ariaBusy = "true";
    if (!this.#element.querySelector(".card")) this.#element.replaceChildren(element("div.skeleton", {}));
    const content = await make(signal).catch((error) => failure(error, () => this.load(make)));
    if (!signal.aborted) this.show(content);
  }
}
