// Table mode: matching the position to a real table, and asking what to do in it.

import { byId, checkbox, dropdown, fill, html, page } from "./dom.js";
import { counter } from "./counter.js";
import { nameplate, showSides } from "./panels.js";

const MOST_HP = 10000;
const MOST_ROUNDS_TO_LIVE = 20;
let inCharacter = false;

/** @param {View} view @param {Desk} desk @param {number} unit @param {Square} at */
export function placeUnit(view, desk, unit, at) {
  const status = view.position.units[(desk.selected = unit)];
  if (status.fate || String(at) === String(status.at)) showStaging(view, desk);
  else desk.send({ do: "edit", edit: { set: "at", unit, at } });
}

/** @param {View} view @param {Desk} desk */
export function showStaging(view, desk) {
  const { sides, max_rounds } = page.fight;
  const clock = view.clock ?? { round: 1, side: 0, begins_round: true };
  const edit = (/** @type {object} */ edit) => desk.send({ do: "edit", edit });
  const setClock = (/** @type {object} */ change) => edit({ set: "clock", ...Object.assign(clock, change) });
  const moments = [true, false].flatMap((begins_round) => sides.map((_, side) => ({ side, begins_round })));
  const whoseTurn = dropdown(
    "Whose turn",
    moments.map(
      (it) => `${sides[it.side].name} ${it.begins_round ? "won the initiative" : "to act, after the others"}`,
    ),
    moments.findIndex((it) => it.side === clock.side && it.begins_round === clock.begins_round),
    (at) => setClock(moments[at]),
  );
  const ask = (/** @type {{ name: string }} */ { name }, /** @type {number} */ side) =>
    html(
      "button",
      { class: "primary ask", click: () => desk.consult({ do: "advise", side, in_character: inCharacter }) },
      `What should ${name} do?`,
    );
  const controls = (/** @type {number} */ unit) =>
    unitControls(view, unit, (change) => edit({ unit: (desk.selected = unit), ...change }));
  const { selected } = desk;
  fill(byId("commands"), view.outcome ? ["As it stands, the fight is over."] : sides.map(ask));
  fill(byId("choices"), [
    html("p", {}, "Drag the units to match your table. Click one to set its hit points and conditions."),
    selected !== null && html("div", { id: "selected" }, nameplate(selected), ...controls(selected)),
    html(
      "div",
      { class: "form" },
      html(
        "div",
        { class: "row" },
        "Round",
        counter("Round", clock.round, 1, max_rounds, (round) => setClock({ round })),
        whoseTurn,
      ),
      checkbox("Keep them in character", inCharacter, (isOn) => (inCharacter = isOn)),
    ),
  ]);
  showSides([], (unit) => controls(unit).map((part) => html("td", {}, part)));
  desk.mark({ actor: selected });
}

/** @param {View} view @param {number} unit @param {(edit: object) => void} edit @returns {HTMLElement[]} */
function unitControls(view, unit, edit) {
  const [status, { name, powers }, switches] = [view.position.units[unit], page.fight.units[unit], view.switches[unit]];
  const [left, highest] = status.fate ? [0, MOST_HP] : [status.hp, status.max_hp];
  const hp = counter(`Hit points of ${name}`, left, 0, highest, (hp) => edit({ set: "hp", hp }));
  /** @param {string} text @param {boolean} isOn @param {object} change @param {string} title */
  const toggle = (text, isOn, change, title) =>
    html(
      "button",
      {
        class: "tag",
        title,
        "aria-pressed": String(isOn),
        "data-key": `${name} ${text.split(" ×")[0]}`,
        click: () => edit(change),
      },
      text,
    );
  const isStable = !status.fate && status.conditions.includes("stable");
  const lingering = switches.may_linger
    ? [
        toggle(
          "dying",
          switches.dying !== null,
          switches.dying === null ? { set: "dying", rounds: 3 } : { set: "hp", hp: 1 },
          page.help.dying,
        ),
        switches.dying !== null &&
          counter(`Rounds that ${name} has to live`, switches.dying, 1, MOST_ROUNDS_TO_LIVE, (rounds) =>
            edit({ set: "dying", rounds }),
          ),
        switches.dying !== null && "rounds to live",
        toggle("stable", isStable, isStable ? { set: "hp", hp: 1 } : { set: "dying", rounds: null }, page.help.stable),
      ]
    : [];
  if (status.fate === "awaited") {
    // Of a kind that can be summoned, one row is enough to bring on the next.
    const kind = (/** @type {number} */ it) => page.fight.units[it].name.replace(/ \d+$/, "");
    const isNext = !(view.position.units[unit - 1]?.fate === "awaited" && kind(unit - 1) === kind(unit));
    const note = html("span", { class: "gone" }, "yet to come; hit points bring it on");
    return isNext || !page.fight.units[unit].summoned ? [hp, note] : [];
  }
  if (status.fate)
    return [
      hp,
      html("span", {}, html("span", { class: "gone" }, `${status.fate}; hit points bring it back`), ...lingering),
    ];
  const most = counter(`Most hit points of ${name}`, status.max_hp, 1, MOST_HP, (hp) => edit({ set: "max-hp", hp }));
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
    html("span", {}, ...conditions, ...lingering, fled, ...uses, ...casting),
  ];
}
