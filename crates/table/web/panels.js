// What both pages show around the board.

import { initials } from "./board.js";
import { byId, fill, html, page, percent, svg } from "./dom.js";

/** @param {Position} position */
export function showClock({ round, phase, turn }) {
  const part = turn === null ? "" : ` · ${page.fight.sides[turn].name}${phase === "turns" ? "" : `: ${phase}`}`;
  byId("clock").textContent = round ? `Round ${round}${part}` : "Before the fight";
}

/** @param {string} name @returns {HTMLElement} */
function tag(name) {
  return html("span", { class: "tag", title: page.help[name] }, name);
}

/** @param {number} unit @returns {HTMLElement} */
export function nameplate(unit) {
  const { name, side } = page.fight.units[unit];
  return html("span", { class: "name" }, html("b", { class: `side-${side}` }, initials(name, page.fight.units)), name);
}

/**
 * A table for each side.
 * @param {string[]} players Who plays each side.
 * @param {(unit: number) => HTMLElement[]} cells What follows a unit's name. With none, the unit has no row.
 */
export function showSides(players, cells) {
  const { sides, units } = page.fight;
  const row = (/** @type {number} */ unit) => {
    const rest = cells(unit);
    return rest.length ? [html("tr", {}, html("th", {}, nameplate(unit)), ...rest)] : [];
  };
  const table = (/** @type {{ name: string }} */ { name }, /** @type {number} */ side) =>
    html(
      "table",
      {},
      html("caption", {}, name, players[side] && html("small", {}, `played by ${players[side]}`)),
      ...units.flatMap((it, unit) => (it.side === side ? row(unit) : [])),
    );
  fill(byId("roster"), sides.map(table));
}

/** @param {Position} position @param {string[]} players */
export function showRoster(position, players) {
  showSides(players, (unit) => {
    const status = position.units[unit];
    const { summoned, arrives, powers } = page.fight.units[unit];
    if (status.fate === "awaited" && summoned) return [];
    const fate = status.fate === "awaited" ? `arrives in round ${arrives}` : status.fate;
    if (status.fate) return [html("td", { class: "gone", colspan: 3 }, fate)];
    const notes = new Set([status.declared, ...status.conditions, ...status.effects].filter(Boolean));
    const uses = powers.map(({ name }, power) =>
      html(
        "span",
        { class: status.uses[power] ? "uses" : "uses spent", title: "Uses left" },
        `${name} ×${status.uses[power]}`,
      ),
    );
    return [
      html("td", { class: "figure" }, `${status.hp}/${status.max_hp} hp`),
      html("td", { class: "figure", title: "Ascending armour class" }, `AC ${status.aac}`),
      html("td", {}, ...[...notes].map(tag), ...uses),
    ];
  });
}

/** @param {Line} line @returns {HTMLElement} */
export function logLine({ kind, text, side, maneuvers }) {
  const tags = maneuvers.filter((name) => name !== "move" && name !== "attack").map(tag);
  return html("p", { class: side === null ? kind : `${kind} side-${side}` }, text, ...tags);
}

/** @param {Frame[]} frames @param {(frame: number) => void} [chosen] */
export function showLog(frames, chosen) {
  const log = byId("log");
  fill(
    log,
    frames.map((frame, at) => html("li", { click: chosen && (() => chosen(at)) }, ...frame.lines.map(logLine))),
  );
  log.scrollTop = log.scrollHeight;
}

/** @param {Frame[]} frames @param {number} current @param {(frame: number) => void} [chosen] */
export function showChances(frames, current, chosen) {
  const { sides } = page.fight;
  const x = (/** @type {number} */ frame) => (100 * frame) / Math.max(1, frames.length - 1);
  const curve = (/** @type {unknown} */ _, /** @type {number} */ side) =>
    svg("polyline", {
      class: `side-${side}`,
      points: frames.map((it, at) => `${x(at)},${100 - 100 * it.chances[side]}`).join(" "),
    });
  const rounds = frames.map((it, at) => (it.lines.some((line) => line.kind === "round") ? `M${x(at)} 0V100` : ""));
  const click = (/** @type {MouseEvent} */ event) => {
    const { left, width } = chart.getBoundingClientRect();
    chosen?.(Math.round(((event.clientX - left) / width) * (frames.length - 1)));
  };
  const chart = svg(
    "svg",
    { viewBox: "0 -2 100 104", preserveAspectRatio: "none", role: "img", "aria-label": "The chances over time", click },
    svg("path", { class: "rule", d: `M0 0H100M0 50H100M0 100H100${rounds.join("")}` }),
    ...sides.map(curve),
    chosen && svg("path", { class: "cursor", d: `M${x(current)} 0V100` }),
  );
  const key = (/** @type {{ name: string }} */ { name }, /** @type {number} */ side) =>
    html("span", { class: "name" }, html("b", { class: `side-${side}` }, percent(frames[current].chances[side])), name);
  const scale = html("div", { class: "scale" }, ...["100%", "50%", "0%"].map((text) => html("span", {}, text)));
  fill(byId("chances"), [
    html("p", {}, ...sides.map(key)),
    frames.length > 1 && html("div", { class: "chart" }, scale, chart),
    frames.length > 1 && html("small", {}, "Time runs to the right, with a line at each round."),
  ]);
}
