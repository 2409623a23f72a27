// Table mode: matching the position to a real table, and asking what to do in it.

import { gameForm } from "./choices.js";
import { byId, fill, html, page } from "./dom.js";
import { showSides } from "./panels.js";

let inCharacter = false;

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
  const ask = () => desk.consult({ do: "advise", side: clock.side, in_character: inCharacter });
  fill(byId("choices"), [
    html("h2", {}, "Table mode"),
    html("p", {}, "Drag the units, and set their hit points under Units, to match your table."),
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
      html("button", { id: "ask", class: "primary", click: ask }, `What should ${sides[clock.side].name} do?`),
    ),
    html("details", {}, html("summary", {}, "Play on from here"), gameForm(view, desk, false)),
  ]);
  showSides([], (unit) => unitControls(view, unit, edit));
  desk.mark({});
}

/**
 * @param {string} name @param {number} value @param {number} min @param {number} max
 * @param {(value: number) => void} set
 * @returns {HTMLElement}
 */
function counter(name, value, min, max, set) {
  const within = (/** @type {number} */ wanted) => set(Math.max(min, Math.min(max, Math.round(wanted) || 0)));
  return html(
    "span",
    { class: "counter" },
    html("button", { "aria-label": `${name}: less`, disabled: value <= min, click: () => within(value - 1) }, "−"),
    html("input", {
      "aria-label": name,
      inputmode: "numeric",
      value,
      change: (event) => within(Number(event.target.value)),
    }),
    html("button", { "aria-label": `${name}: more`, disabled: value >= max, click: () => within(value + 1) }, "+"),
  );
}

/** @param {View} view @param {number} unit @param {(edit: object) => void} edit @returns {HTMLElement[]} */
function unitControls(view, unit, edit) {
  const [status, { name, powers }] = [view.position.units[unit], page.fight.units[unit]];
  const hp = counter(`Hit points of ${name}`, status.fate ? 0 : status.hp, 0, 10000, (hp) =>
    edit({ set: "hp", unit, hp }),
  );
  if (status.fate) return [html("td", {}, hp), html("td", { class: "gone" }, status.fate)];
  /** @param {string} text @param {boolean} isOn @param {object} change @param {string} title */
  const toggle = (text, isOn, change, title) =>
    html("button", { class: "tag", title, "aria-pressed": String(isOn), click: () => edit({ unit, ...change }) }, text);
  const conditions = view.conditions.map((condition) => {
    const holds = status.conditions.includes(condition);
    return toggle(condition, holds, { set: "condition", condition, holds: !holds }, page.help[condition]);
  });
  const uses = powers.map(({ name, uses }, power) => {
    const left = status.uses[power];
    const change = { set: "uses-left", power, left: left ? left - 1 : uses };
    return toggle(`${name} ×${left}`, left > 0, change, "Click to spend a use; with none left, to restore all");
  });
  return [html("td", { class: "figure" }, hp, ` of ${status.max_hp}`), html("td", {}, ...conditions, ...uses)];
}
