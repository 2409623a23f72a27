// The table as `beleaguer play` serves it.

import { Sitting } from "./desk.js";
import { html } from "./dom.js";
import { embedded } from "./layout.js";

/** How often a page that waits asks what the opponent is doing. */
const ASK_MS = 500;

/** @param {string} path @param {object} [request] @returns {Promise<any>} */
async function call(path, request) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(path, request && post).catch(() => {
    throw new Error("the table does not answer. Is `beleaguer play` still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const sitting = new Sitting(
  embedded(),
  { ask: (request) => call("/request", request), view: () => call("/view"), picture: () => call("/picture") },
  [html("a", { id: "save", class: "button", href: "/position.toml", download: "position.toml" }, "Save")],
);

async function watchOpponent() {
  const activity = sitting.waiting > 0 && (await call("/activity").catch(() => null));
  if (activity) sitting.showActivity(activity);
  setTimeout(watchOpponent, ASK_MS);
}

setTimeout(watchOpponent, ASK_MS);
