// Stepping through a game that has been played.

import { Board } from "./board.js";
import { byId, page } from "./dom.js";
import { showChances, showClock, showLog, showRoster } from "./panels.js";

const STEP_MS = 700;
const steps = page.frames ?? [];
const board = new Board();
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
let current = 0;
let timer = 0;

/** @param {number} step */
function show(step) {
  current = Math.max(0, Math.min(steps.length - 1, step));
  const { position, actor, target } = steps[current];
  if (!position) return;
  board.show(position, { actor, target });
  showClock(position);
  showRoster(position, page.players ?? []);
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

/** @type {[button: string, key: string, act: () => void][]} */
const controls = [
  ["first", "Home", () => jump(0)],
  ["back", "ArrowLeft", () => jump(current - 1)],
  ["play", " ", playOrPause],
  ["next", "ArrowRight", () => jump(current + 1)],
  ["last", "End", () => jump(steps.length - 1)],
];
controls.forEach(([button, , act]) => byId(button).addEventListener("click", act));
document.addEventListener("keydown", (event) => {
  const control = controls.find(([, key]) => key === event.key);
  if (!control || event.altKey || event.metaKey) return;
  event.preventDefault();
  control[2]();
});
slider.max = String(steps.length - 1);
slider.addEventListener("input", () => jump(Number(slider.value)));
showLog(steps, jump);
show(0);
