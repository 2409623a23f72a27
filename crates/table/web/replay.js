// Stepping through a game that has been played.

import { Board } from "./board.js";
import { byId, html } from "./dom.js";
import { embedded, layOut, logPanel } from "./layout.js";
import { showChances, showClock, showLog, showRoster } from "./panels.js";

const STEP_MS = 700;
/** @type {Briefing & { replay: { frames: Frame[], players: string[], report: string | null } }} */
const told = embedded();
const { frames: steps, players, report } = told.replay;
const board = new Board();
const slider = html("input", { type: "range", "aria-label": "Step", max: steps.length - 1, value: 0 });
let current = 0;
let timer = 0;

/** @param {number} step */
function show(step) {
  current = Math.max(0, Math.min(steps.length - 1, step));
  const { position, actor, target } = steps[current];
  if (!position) return;
  board.show(position, { actor, target });
  showClock(position);
  showRoster(position, players);
  showChances(steps, current, jump);
  slider.value = String(current);
  byId("count").textContent = `${current + 1} of ${steps.length}`;
  const log = byId("log");
  const entries = /** @type {HTMLElement[]} */ ([...log.children]);
  entries.forEach((entry, at) => (entry.className = at === current ? "current" : at > current ? "later" : ""));
  log.scrollTop = entries[current].offsetTop - log.clientHeight / 2;
  if (current === steps.length - 1) pause();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

/** @param {number} step */
function jump(step) {
  pause();
  show(step);
}

function playOrPause() {
  if (timer) return pause();
  timer = setInterval(() => show(current + 1), STEP_MS);
  byId("play").textContent = "Pause";
  show(current === steps.length - 1 ? 0 : current + 1);
}

const controls = [
  { id: "first", text: "First", key: "Home", click: () => jump(0) },
  { id: "back", text: "Back", key: "ArrowLeft", click: () => jump(current - 1) },
  { id: "play", text: "Play", key: " ", click: playOrPause },
  { id: "next", text: "Next", key: "ArrowRight", click: () => jump(current + 1) },
  { id: "last", text: "Last", key: "End", click: () => jump(steps.length - 1) },
];
const buttons = controls.map(({ id, text, click }) => html("button", { id, click }, text));
layOut(told, board, {
  tools: [report !== null && html("a", { id: "report", class: "button", href: report }, "Back to the report")],
  controls: [html("div", { class: "transport" }, ...buttons, slider, html("span", { id: "count" }))],
  panels: [logPanel()],
});
byId("history").classList.add("tall");
board.set(told.fight, null);
document.addEventListener("keydown", (event) => {
  const control = controls.find(({ key }) => key === event.key);
  if (!control || event.altKey || event.metaKey) return;
  event.preventDefault();
  control.click();
});
slider.addEventListener("input", () => jump(Number(slider.value)));
showLog(steps, jump);
show(0);
