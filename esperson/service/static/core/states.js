// What a region shows when it has no results: nothing yet, waiting, or an error.

import { element, fill } from "./dom.js";

/** Text between backticks is a command. */
export const prose = (text) => text.split("`").map((piece, place) => (place % 2 ? element("code", {}, piece) : piece));

export function notice(title, text, ...more) {
  return element("div.state", {}, element("h2", {}, title), element("p", {}, prose(text)), more);
}

export function failure(error, retry) {
  const shown = notice("That did not work", error.message, element("button", { onclick: retry }, "Try again"));
  shown.classList.add("failed");
  shown.role = "alert";
  return shown;
}

export function waiting(words) {
  const late = element("p.late", {}, "This is taking longer than usual.");
  return element("div.state.waiting", {}, element("span.spinner", {}), element("p", {}, `${words}…`), late);
}

/** An element that shows the outcome of the latest request, however the answers are ordered. */
export class Region {
  #element;
  #request;

  constructor(shown) {
    this.#element = shown;
  }

  get isWaiting() {
    return this.#element.ariaBusy === "true";
  }

  show(...content) {
    this.#request?.abort();
    this.#element.ariaBusy = "false";
    this.#element.inert = false;
    fill(this.#element, content);
  }

  /**
   * Gives what `ask(signal)` answers, for the caller to show, or null if it failed or a later request took its place.
   * With `keep`, what is there stays meanwhile, dimmed and out of reach.
   */
  async wait(words, ask, { retry, keep = false }) {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    this.#element.ariaBusy = "true";
    this.#element.inert = keep && this.#element.querySelector(".card") !== null;
    if (!this.#element.inert) fill(this.#element, waiting(words));
    try {
      const answer = await ask(signal);
      return signal.aborted ? null : answer;
    } catch (error) {
      if (!signal.aborted) this.show(failure(error, retry));
      return null;
    }
  }

  /** Shows what `make(signal)` gives. "Try again" calls it anew. */
  async load(words, make, { keep } = {}) {
    const content = await this.wait(words, make, { keep, retry: () => this.load(words, make) });
    if (content) this.show(content);
  }
}
