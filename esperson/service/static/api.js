// Calls the service, and asks for the API token when it wants one.

import { byId } from "./dom.js";

const TOKEN = "esperson-token";

export const collectionPath = (collection, rest) => `collections/${encodeURIComponent(collection)}/${rest}`;

export async function call(path, { query = {}, body, signal } = {}) {
  for (;;) {
    const token = sessionStorage.getItem(TOKEN);
    const response = await fetch(`v1/${path}?${new URLSearchParams(query)}`, {
      method: body ? "POST" : "GET",
      headers: { ...(body && { "Content-Type": "application/json" }), ...(token && { "X-Esperson-Token": token }) },
      body: body && JSON.stringify(body),
      signal,
    }).catch(() => {
      throw new Error("The service cannot be reached. Check that `esperson serve` is still running.");
    });
    const answer = await response.json().catch(() => null);
    if (response.ok && answer) return answer;
    if (answer?.error?.code === "bad_token" && (await askForToken(token !== null))) continue;
    throw new Error(answer?.error?.message ?? `The service answered with status ${response.status}.`);
  }
}

function askForToken(refused) {
  const dialog = byId("sign-in");
  byId("token-refused").hidden = !refused;
  byId("token").value = dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const closed = () => {
      if (dialog.returnValue) sessionStorage.setItem(TOKEN, byId("token").value.trim());
      resolve(Boolean(dialog.returnValue));
    };
    dialog.addEventListener("close", closed, { once: true });
  });
}
