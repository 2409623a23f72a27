// The static page: which fight is open, and on which screen.

import { Workbench } from "./bench.js";
import { Sitting } from "./desk.js";
import { byId, fill, html } from "./dom.js";
import { newDraft, pictureFor } from "./draft.js";
import { busyWith } from "./hands.js";
import { Helper } from "./helper.js";
import { library } from "./library.js";
import { download, linkTo, textIn } from "./sharing.js";
import { FORMAT, keep, keptFights } from "./store.js";

const engine = new Helper((note) => (sitting ? sitting.showActivity(note) : say(`${note}…`)));
/** @type {Kept} */
let kept;
/** @type {Workbench} */
let bench;
/** @type {Sitting | null} */
let sitting = null;
/** @type {{ fight: Kept, briefing: Briefing } | null} The game that the engine holds, with all that can be undone. */
let held = null;
let moves = Promise.resolve();
const ON_BOARD = "/board";

/** @param {import("./dom.js").Child[]} parts */
function say(...parts) {
  const close = html("button", { "aria-label": "Close the message", click: () => say() }, "×");
  fill(byId("message"), parts.length ? [...parts, close] : []);
}

/** @param {() => Promise<unknown>} work */
async function attempt(work) {
  say();
  try {
    await work();
  } catch (error) {
    say(`Not done: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * One change of fight or screen ends before the next begins, or each would draw over the other.
 * @param {() => Promise<unknown>} move
 */
function go(move) {
  moves = busyWith(moves.then(() => attempt(move)));
}

/** @param {Kept} fight */
async function store(fight = kept) {
  await keep(fight).catch(({ message }) => say(`This browser cannot keep the fight, so save it as a file. ${message}`));
}

/** @param {Draft} draft @returns {Kept} */
function newFight(draft) {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return { format: FORMAT, id, name: draft.name, changed: 0, draft, game: null, is_on_board: false, results: {} };
}

/** So that the browser's Back goes to the screen before. @param {string} hash */
function noteAddress(hash) {
  const isScreen = /^#[\da-z]+(\/board)?$/.test(location.hash);
  if (hash !== location.hash) history[isScreen ? "pushState" : "replaceState"](null, "", hash);
}

/** @param {Kept} fight */
async function turnTo(fight) {
  await leaveBoard();
  await bench?.queue;
  bench?.measures.forEach((it) => it.stop());
  kept = fight;
  if (!fight.is_on_board) noteAddress(`#${fight.id}`);
  bench = new Workbench(fight, engine, {
    keep: store,
    say,
    open: (text, picture) => go(() => openText(text, picture)),
    start: (atTable, seed) => go(() => start(atTable, seed)),
    resume: () => go(resume),
  });
  await bench.compose();
  const title = html(
    "div",
    {},
    html("h1", {}, "Beleaguer"),
    html("p", {}, "How deadly a fight is, and how to fight it well"),
  );
  const footer = html(
    "footer",
    {},
    "Your fights stay in this browser. ",
    html("a", { href: "NOTICE.md" }, "Credits and licences"),
  );
  fill(byId("setup"), [
    html("header", {}, title, html("nav", {}, ...sharingTools())),
    await shelf(),
    bench.element,
    footer,
  ]).hidden = false;
  bench.element.addEventListener("refusal", (event) => say(`Not done: ${/** @type {CustomEvent} */ (event).detail}`));
  if (fight.is_on_board) await resume().finally(() => sitting ?? bench.redraw());
  else bench.redraw();
}

/** A scenario from elsewhere becomes a fight of its own, so that nothing is written over. @param {string} text @param {Picture | null} [picture] */
async function openText(text, picture = null) {
  await turnTo(newFight({ ...newDraft(), name: "A fight", text, picture }));
  await store();
  if (!bench.composed?.is_under_way) return;
  await sit({ text, frames: null }, {});
}

/** @param {boolean} at_table @param {string} seed */
async function start(at_table, seed) {
  if (!/^\d*$/.test(seed) || !Number.isSafeInteger(Number(seed)))
    throw new Error("a seed is a whole number of up to 15 digits");
  const { text } = await bench.settled();
  if (kept.game) {
    const name = `${kept.name}, an earlier game`;
    await store({ ...kept, id: newFight(kept.draft).id, name, is_on_board: true });
  }
  await sit({ text, frames: null }, { at_table, seed: seed ? Number(seed) : null });
}

async function resume() {
  if (held?.fight === kept) showBoard(held.briefing);
  else if (kept.game) await sit(kept.game, {});
}

/** @param {Game} game @param {object} wishes */
async function sit(game, wishes) {
  await bench.queue;
  const luck = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  const briefing = await engine.ask({ do: "open", ...game, ...wishes, luck });
  held = { fight: kept, briefing };
  say();
  showBoard(briefing);
}

/** @param {Briefing} briefing */
function showBoard(briefing) {
  noteAddress(`#${kept.id}${ON_BOARD}`);
  /** @param {any} answer It is kept before it is shown, if it is a view. */
  const keeping = async (answer) => {
    if (!answer.frames) return answer;
    const frames = answer.frames.map((/** @type {Frame} */ it) => ({ ...it, position: null }));
    Object.assign(kept, { game: { text: await engine.ask({ do: "save" }), frames }, is_on_board: true });
    await store();
    return answer;
  };
  const link = {
    ask: (/** @type {object} */ request) => engine.ask({ do: "table", request }).then(keeping),
    view: () => engine.ask({ do: "view" }).then(keeping),
    picture: async () => pictureFor(kept.draft, briefing.fight.map),
  };
  const back = () => go(showSetUp);
  byId("setup").hidden = true;
  byId("fight").hidden = false;
  scrollTo(0, 0);
  sitting = new Sitting(briefing, link, [...sharingTools(), html("button", { id: "set-up", click: back }, "Set up")]);
}

/** @returns {Promise<HTMLElement>} */
async function shelf() {
  const others = (await keptFights().catch(() => [])).filter((it) => it.id !== kept.id);
  return library(others, bench.catalog.scenarios, {
    blank: () => go(() => turnTo(newFight(newDraft()))),
    ready: (name) =>
      go(async () => openText((await engine.ask({ do: "compose", scenario: name, definitions: [] })).text)),
    file: (file) => go(async () => openText(await engine.take("decode", file))),
  });
}

async function showSetUp() {
  await leaveBoard();
  kept.is_on_board = false;
  noteAddress(`#${kept.id}`);
  // Before it shows, or what the user opened in it would close again.
  byId("library").replaceWith(await shelf());
  byId("setup").hidden = false;
  bench.changed();
}

async function leaveBoard() {
  await sitting?.close();
  sitting = null;
  fill(byId("fight"), []).hidden = true;
}

/** On the board they give the game as it stands, and otherwise the fight as it is set up. @returns {HTMLElement[]} */
function sharingTools() {
  const text = async () => {
    await sitting?.queue;
    return sitting && kept.game ? kept.game.text : (await bench.settled()).text;
  };
  const share = async () => {
    const value = await linkTo(await text());
    const isCopied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    say(
      isCopied ? "The link is copied:" : "Copy this link:",
      html("input", { id: "link", readonly: true, "aria-label": "The link", value }),
    );
  };
  return [
    html("button", { class: "share", click: () => attempt(share) }, "Share a link"),
    html("button", { class: "save", click: () => attempt(async () => download(await text(), kept.name)) }, "Save"),
  ];
}

/** Opens the fight that the address names, or else the latest. */
async function followAddress() {
  const all = await keptFights().catch(() => []);
  const [hash, is_on_board] = [location.hash.replace(ON_BOARD, ""), location.hash.endsWith(ON_BOARD)];
  if (kept && hash === `#${kept.id}`) return is_on_board ? resume() : showSetUp();
  const named = all.find((it) => `#${it.id}` === hash);
  const usual = () => turnTo(named ? { ...named, is_on_board } : (all[0] ?? newFight(newDraft())));
  const text = await textIn(location.hash).catch(async (error) => {
    await usual();
    throw error;
  });
  await (text === null ? usual() : openText(text));
}

addEventListener("hashchange", () => go(followAddress));
go(followAddress);
