// The results of screening a collection, which arrive record by record and stay while the tab is open.

import { call, lines, under } from "../core/api.js";

export const possibleGroups = (result) => result.groups.filter((group) => group.candidates[0].status === "possible");

export class Screening {
  /** By the record's id. */
  results = new Map();
  /** "ready", "running", "done", "stopped" or "failed" */
  stage = "ready";
  error = null;
  began = null;
  #request = null;

  /** `onProgress` is called whenever the results or the stage change. */
  constructor(collection, changesOnly, onProgress) {
    Object.assign(this, { collection, changesOnly, onProgress });
  }

  /** With `asSeen`, a run that finishes is what later changes are counted from. Says whether it finished. */
  async run({ asSeen = false } = {}) {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    this.results.clear();
    this.began = Date.now();
    this.#reach("running");
    const options = { method: asSeen ? "POST" : "GET", query: { new: this.changesOnly }, signal };
    try {
      for await (const arrived of lines(under(this.collection, "screen"), options)) {
        for (const result of arrived) this.results.set(result.id, result);
        this.onProgress();
      }
      this.#reach("done");
      return true;
    } catch (error) {
      if (!signal.aborted) this.#reach("failed", error);
      return false;
    }
  }

  stop() {
    this.#request?.abort();
    if (this.stage === "running") this.#reach("stopped");
  }

  /** One record afresh, with all of its pages. */
  async one(id, signal) {
    const [result] = await call(under(this.collection, "screen"), { query: { record: id }, signal });
    const before = this.results.get(id);
    if (before) this.results.set(id, { ...result, new: before.new, left: before.left });
    return this.results.get(id) ?? result;
  }

  /** The records that wait for a reviewer, the likeliest first. */
  queue() {
    const likeliest = (result) => possibleGroups(result)[0]?.candidates[0].confidence ?? 0;
    const waiting = [...this.results.values()].filter((result) => result.problem || possibleGroups(result).length);
    return waiting.sort((a, b) => likeliest(b) - likeliest(a));
  }

  #reach(stage, error = null) {
    Object.assign(this, { stage, error });
    this.onProgress();
  }
}
