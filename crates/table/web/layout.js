// The parts of a page that shows a fight.

import { byId, fill, html, page, section } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Child } from "./dom.js" */

/** @returns {any} What the program has put in its page. */
export function embedded() {
  return JSON.parse(byId("data").textContent ?? "");
}

/**
 * @param {Briefing} briefing @param {Board} board
 * @param {{ tools: Child[], controls: Child[], panels: Child[] }} parts Beside the title, below the board, and aside.
 */
export function layOut(briefing, { lens }, { tools, controls, panels }) {
  Object.assign(page, briefing);
  const title = html("div", {}, html("h1", {}, page.title), html("p", {}, `Rules: ${page.rules}`));
  const bar = html("div", { class: "bar" }, html("p", { id: "clock" }), lens.tools);
  const chances = section("Chance of winning", "prospects", html("div", { id: "chances" }));
  chances.firstElementChild?.append(html("small", {}, "a quick estimate"));
  fill(byId("fight"), [
    html("header", {}, title, html("nav", {}, ...tools)),
    html(
      "main",
      {},
      html("div", { class: "stage" }, bar, lens.window, lens.key, ...controls),
      html("aside", {}, ...panels),
      html("div", { class: "records" }, section("Units", "units", html("div", { id: "roster" })), chances),
    ),
    html("footer", {}, ...page.notes.map((note) => html("p", {}, note))),
  ]);
}

/** @returns {HTMLElement} */
export function logPanel() {
  return section("What happened", "history", html("ol", { id: "log" }));
}
