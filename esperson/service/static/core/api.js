// Calls the service, and asks for the API token when it wants one.

import { byId, element } from "./dom.js";
import { current } from "./location.js";

const TOKEN = "esperson-token";
const UNREACHABLE = "The service cannot be reached. Check that `esperson serve` is still running.";

let asking = null;

/** A path under the collection that is shown. */
export const here = (...parts) => under(current().collection, ...parts);

export const under = (collection, ...parts) => ["collections", collection, ...parts].map(encodeURIComponent).join("/");

export async function call(path, options) {
  return (await send(path, options)).json();
}

/** Yields the answer's JSON Lines, as many at a time as have arrived. */
export async function* lines(path, options) {
  const response = await send(path, { ...options, accept: "application/x-ndjson" });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const whole = (rest + value).split("\n");
    rest = whole.pop();
    const items = whole.map((line) => JSON.parse(line));
    yield items.filter((item) => !item.error);
    if (items.at(-1)?.error) throw failure(items.at(-1).error);
  }
}

/** A plain link could not send the token. */
export async function download(path, name, query) {
  const href = URL.createObjectURL(await (await send(path, { query })).blob());
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** In `query`, a list repeats its parameter, and an empty string is left out. */
async function send(path, { method, query = {}, body, accept, signal, mayAsk = true } = {}) {
  const pairs = Object.entries(query).flatMap(([key, values]) => [values].flat().map((value) => [key, value]));
  const url = `v1/${path}?${new URLSearchParams(pairs.filter(([, value]) => value !== ""))}`;
  const isJson = body && !(body instanceof FormData);
  for (;;) {
    const token = sessionStorage.getItem(TOKEN);
    const headers = { "Content-Type": isJson && "application/json", Accept: accept, "X-Esperson-Token": token };
    const response = await fetch(url, {
      method: method ?? (body ? "POST" : "GET"),
      headers: Object.entries(headers).filter(([, value]) => value),
      body: isJson ? JSON.stringify(body) : body,
      signal,
    }).catch(unreachable);
    if (response.ok) return response;
    const error = (await response.json().catch(() => null))?.error;
    if (error?.code === "bad_token" && mayAsk && (await (asking ??= askForToken(token !== null)))) continue;
    throw failure(error ?? { message: `The service answered with status ${response.status}.` });
  }
}

const failure = (error) => Object.assign(new Error(error.message), error);

function unreachable() {
  throw new Error(UNREACHABLE);
}

function askForToken(refused) {
  const dialog = byId("sign-in");
  byId("token-refused").hidden = !refused;
  byId("token").value = dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const closed = () => {
      if (dialog.returnValue) sessionStorage.setItem(TOKEN, byId("token").value.trim());
      asking = null;
      resolve(Boolean(dialog.returnValue));
    };
    dialog.addEventListener("close", closed, { once: true });
  });
}
