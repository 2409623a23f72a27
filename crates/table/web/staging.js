// Table mode: matching the position to a real table, and asking what to do in it.

import { gameForm } from "./choices.js";
import { byId, fill, html, page } from "./dom.js";
import { nameplate, showSides } from "./panels.js";

const MOST_HP = 10000;
let inCharacter = false;
/** @type {number | null} The unit that was last touched, whose controls stand beside the board. */
let selected = null;

/** @param {View} view @param {Desk} desk @param {number} unit @param {Square} at */
export function placeUnit(view, desk, unit, at) {
  const status = view.position.units[(selected = unit)];
  if (status.fate || String(at) === String(status.at)) showStaging(view, desk);
  else desk.send({ do: "edit", edit: { set: "at", unit, at } });
}

/** @param {View} view @param {Desk} desk */
export function showStaging(view, desk) {
  const { sides, max_rounds } = page.fight;
  const clock = view.clock ?? { round: 1, side: 0, begins_round: true };
  const edit = (/** @type {object} */ edit) => desk.send({ do: "edit", edit });
  const moments = [true, false].flatMap((begins_round) => sides.map((_, side) => ({ side, begins_round })));
  const moment = (/** @type {{ side: number, begins_round: boolean }} */ { side, begins_round }) =>
    html(
      "option",
      { selected: side === clock.side && begins_round === clock.begins_round },
      begins_round ? `${sides[side].name} won the initiative` : `${sides[side].name} to act, after the others`,
    );
  const change = (/** @type {any} */ event) => edit({ set: "clock", ...clock, ...moments[event.target.selectedIndex] });
  const ask = (/** @type {{ name: string }} */ { name }, /** @type {number} */ side) =>
    html(
      "button",
      { class: "primary ask", click: () => desk.consult({ do: "advise", side, in_character: inCharacter }) },
      `What should ${name} do?`,
    );
  const controls = (/** @type {number} */ unit) =>
    unitControls(view, unit, (change) => edit({ unit: (selected = unit), ...change }));
  fill(byId("choices"), [
    html("h2", {}, "Table mode"),
    html("p", {}, "Drag the units to match your table. Click one to set its hit points and conditions."),
    selected !== null && html("div", { id: "selected" }, nameplate(selected), ...controls(selected)),
    html(
      "div",
      { class: "form" },
      html(
        "label",
        {},
        "Round",
        counter("Round", clock.round, 1, max_rounds, (round) => edit({ set: "clock", ...clock, round })),
      ),
      html("select", { "aria-label": "Whose turn", change }, ...moments.map(moment)),
      html(
        "label",
        {},
        html("input", { type: "checkbox", checked: inCharacter, change: () => (inCharacter = !inCharacter) }),
        "Keep them in character",
      ),
      html("div", { class: "asks" }, ...(view.outcome ? ["As it stands, the fight is over."] : sides.map(ask))),
    ),
    html("details", {}, html("summary", {}, "Play on from here"), gameForm(view, desk, false)),
  ]);
  showSides([], (unit) => controls(unit).map((part) => html("td", {}, part)));
  desk.mark({ actor: selected });
}

/**
 * @param {string} name @param {number} value @param {number} min @param {number} max
 * @param {(value: number) => void} set
 * @returns {HTMLElement}
 */
function counter(name, value, min, max, set) {
  const typed = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const wanted = /^\s*\d+\s*$/.test(target.value) ? Number(target.value) : NaN;
    if (wanted >= min && wanted <= max) return set(wanted);
    byId("notice").textContent = `Not done: ${name} must be a whole number from ${min} to ${max}`;
    target.value = String(value);
  };
  return html(
    "span",
    { class: "counter" },
    html("button", { "aria-label": `${name}: less`, disabled: value <= min, click: () => set(value - 1) }, "−"),
    html("input", {
      "aria-label": name,
      inputmode: "numeric",
      value,
      change: typed,
    }),
    html("button", { "aria-label": `${name}: more`, disabled: value >= max, click: () => set(value + 1) }, "+"),
  );
}

/** @param {View} view @param {number} unit @param {(edit: object) => void} edit @returns {HTMLElement[]} */
function unitControls(view, unit, edit) {
  const [status, { name, powers }, switches] = [view.position.units[unit], page.fight.units[unit], view.switches[unit]];
  const hp = counter(`Hit points of ${name}`, status.fate ? 0 : status.hp, 0, MOST_HP, (hp) => edit({ set: "hp", hp }));
  if (status.fate === "awaited") {
    // Of a kind that can be summoned, one row is enough to bring on the next.
    const kind = (/** @type {number} */ it) => page.fight.units[it].name.replace(/ \d+$/, "");
    const isNext = !(view.position.units[unit - 1]?.fate === "awaited" && kind(unit - 1) === kind(unit));
    const note = html("span", { class: "gone" }, "yet to come; hit points bring it on");
    return isNext || !page.fight.units[unit].summoned ? [hp, note] : [];
  }
  if (status.fate) return [hp, html("span", { class: "gone" }, `${status.fate}; hit points bring it back`)];
  const most = counter(`Most hit points of ${name}`, status.max_hp, 1, MOST_HP, (hp) => edit({ set: "max-hp", hp }));
  /** @param {string} text @param {boolean} isOn @param {object} change @param {string} title */
  const toggle = (text, isOn, change, title) =>
    html("button", { class: "tag", title, "aria-pressed": String(isOn), click: () => edit(change) }, text);
  const conditions = switches.conditions.map((condition) => {
    const holds = status.conditions.includes(condition);
    return toggle(condition, holds, { set: "condition", condition, holds: !holds }, page.help[condition]);
  });
  const uses = powers.map(({ name, uses }, power) => {
    const left = status.uses[power];
    const change = { set: "uses-left", power, left: left ? left - 1 : uses };
    return toggle(`${name} ×${left}`, left > 0, change, "Click to spend a use; with none left, to restore all");
  });
  // While the round has yet to begin, the declarations are still to come.
  const declarable = view.clock?.begins_round ? [] : switches.spells.filter((power) => status.uses[power] > 0);
  const casting = declarable.map((power) => {
    const isOn = switches.casting === power;
    const change = { set: "casting", power: isOn ? null : power };
    return toggle(`casting ${powers[power].name}`, isOn, change, "It declared this spell as the round began");
  });
  const fled = toggle("fled", false, { set: "fled" }, "It has left the fight");
  return [
    html("span", { class: "health" }, hp, "of", most),
    html("span", {}, ...conditions, fled, ...uses, ...casting),
  ];
}
