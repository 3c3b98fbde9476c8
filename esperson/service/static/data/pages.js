// Sends page files to be indexed, a few at a time.

import { call, here } from "../core/api.js";
import { byId, element, fill } from "../core/dom.js";
import { failure } from "../core/states.js";
import { count } from "../core/words.js";
import { formOf } from "./dropping.js";
import { reportOf } from "./report.js";

const FILES_AT_ONCE = 40;
const BYTES_AT_ONCE = 8 << 20;
const LIST = /\.(jsonl?|ndjson)$/i;
const HEAD_BYTES = 1 << 16;

const outcome = byId("pages-outcome");
let earlier = Promise.resolve();

/** A second drop waits for the first. */
export function addPages(files) {
  const path = here("uploads", "pages");
  const query = { encoding: byId("pages-encoding").value.trim(), overwrite: byId("pages-overwrite").checked };
  earlier = earlier.then(() => send(files, (batch) => call(path, { method: "PUT", query, body: formOf(batch) })));
}

async function send(files, upload) {
  const total = { added: 0, updated: 0, unchanged: 0, problems: [], skipped: [] };
  const warn = (event) => event.preventDefault();
  let done = 0;
  addEventListener("beforeunload", warn);
  try {
    for (const batch of await batches(files)) {
      const progress = element("progress", { max: files.length, ...(done && { value: done }), ariaLabel: "Progress" });
      fill(outcome, element("p", {}, `Reading ${count(files.length, "file")}…`, done > 0 && ` ${done} done`), progress);
      const report = await upload(batch).catch((error) => tooLarge(error, batch));
      for (const key of ["added", "updated", "unchanged"]) total[key] += report[key] ?? 0;
      for (const key of ["problems", "skipped"]) total[key] = total[key].concat(report[key] ?? []);
      done += batch.length;
    }
    fill(outcome, reportOf(total, "page"));
  } catch (error) {
    fill(
      outcome,
      done > 0 && reportOf(total, "page"),
      failure(error, () => addPages(files)),
    );
  }
  removeEventListener("beforeunload", warn);
  dispatchEvent(new Event("loaded"));
}

/** One file past the service's limit is no reason to leave out the rest. */
function tooLarge(error, batch) {
  if (error.code !== "too_large") throw error;
  return { problems: batch.map(({ name }) => ({ where: name, cause: error.message })) };
}

async function batches(files) {
  const heads = files.filter(({ name }) => LIST.test(name)).map(({ file }) => file.slice(0, HEAD_BYTES).text());
  // A list of hits has to arrive with the files that it points to.
  if ((await Promise.all(heads)).some((head) => head.includes('"path"'))) return [files];
  const all = [[]];
  let bytes = 0;
  for (const each of files) {
    bytes += each.file.size;
    if (all.at(-1).length >= FILES_AT_ONCE || (bytes > BYTES_AT_ONCE && all.at(-1).length)) {
      all.push([]);
      bytes = each.file.size;
    }
    all.at(-1).push(each);
  }
  return all;
}
