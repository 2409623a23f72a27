// The page's dealings with the table, which holds the game.

import { showAdvice } from "./advice.js";
import { Board } from "./board.js";
import { showChoices, startGame } from "./choices.js";
import { byId, page } from "./dom.js";
import { showChances, showClock, showLog, showRoster } from "./panels.js";
import { placeUnit, showStaging } from "./staging.js";

/** What others do is shown a step at a time, and faster if there is much of it. */
const STEP_MS = 450;
const MOST_MS = 4000;
/** How often a page that waits asks what the opponent is doing. */
const ASK_MS = 500;

const board = new Board((unit, at) => placeUnit(view, desk, unit, at));
/** @type {View} */
let view;
/** @type {Marks} */
let marks = {};
/** Requests go one at a time, in the order in which they were made. */
let queue = Promise.resolve();
let waiting = 0;

/** @type {Desk} */
const desk = {
  send: (request) => enqueue(async () => present(await call("/request", request))),
  consult: (request) =>
    enqueue(async () => {
      byId("notice").textContent = "Thinking…";
      const take = (/** @type {number} */ id) => desk.send({ do: "act", id, serial: view.serial });
      const arrows = showAdvice(await call("/request", request), view.side === null ? undefined : take);
      byId("notice").textContent = "";
      desk.mark({ ...marks, arrows });
    }),
  mark: (shown) => board.show(view.position, (marks = shown)),
};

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

/** @param {() => Promise<void>} work */
function enqueue(work) {
  document.body.ariaBusy = String(++waiting > 0);
  queue = queue.then(async () => {
    byId("notice").textContent = "";
    try {
      await work();
    } catch (error) {
      await call("/view").then(present, () => {});
      byId("notice").textContent = `Not done: ${/** @type {Error} */ (error).message}`;
    }
    document.body.ariaBusy = String(--waiting > 0);
  });
}

/** @param {View} next */
async function present(next) {
  view = next;
  const { frames, side, position } = view;
  const players = page.fight.sides.map((_, it) => (it === side ? "you" : view.opponent));
  const isCalm = side === null || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const fresh = isCalm ? 0 : frames.filter((frame) => frame.position).length;
  byId("advice").hidden = true;
  byId("history").hidden = board.isDraggable = side === null;
  for (let at = frames.length - fresh; at < frames.length; at++) {
    board.show(frames[at].position ?? position, frames[at]);
    showLog(frames.slice(0, at + 1));
    if (fresh > 1) await new Promise((resume) => setTimeout(resume, Math.min(STEP_MS, MOST_MS / fresh)));
  }
  showClock(position);
  showLog(frames);
  showChances(frames, frames.length - 1);
  byId("undo").toggleAttribute("disabled", !view.can_undo);
  byId("mode-play").ariaPressed = String(side !== null);
  byId("mode-table").ariaPressed = String(side === null);
  if (side === null) return showStaging(view, desk);
  showRoster(position, players);
  showChoices(view, desk);
}

async function showActivity() {
  const activity = waiting > 0 && (await call("/activity").catch(() => null));
  byId("activity").textContent = activity && waiting > 0 ? `${activity}…` : "";
  setTimeout(showActivity, ASK_MS);
}

byId("undo").addEventListener("click", () => desk.send({ do: "undo" }));
byId("mode-table").addEventListener("click", () => view.side !== null && desk.send({ do: "table" }));
byId("mode-play").addEventListener("click", () => view.side === null && startGame(view, desk, false));
enqueue(async () => present(await call("/view")));
setTimeout(showActivity, ASK_MS);
