// The user's decision in a game, and the settings of a new one.

import { byId, fill, html, page, percent } from "./dom.js";
import { nameplate } from "./panels.js";

/** The settings outlast the panel, which is drawn anew for each decision. */
const settings = { side: 0, agent: "", skill: 100 };

/** @param {View} view @param {Desk} desk @param {Group} [selected] The kind of action that the board offers. */
export function showChoices(view, desk, selected) {
  const { menu, outcome, serial } = view;
  if (!menu) {
    const winner = outcome?.winner ?? null;
    const result =
      winner === null ? "A draw" : winner === view.side ? "You win" : `Won by ${page.fight.sides[winner].name}`;
    fill(byId("choices"), [html("h2", { id: "result" }, result), gameForm(view, desk, true)]);
    return desk.mark({});
  }
  const act = (/** @type {Action} */ { id }) => desk.send({ do: "act", id, serial });
  const offered = selected ? [selected] : menu.groups.filter((group) => group.pick && group.plain);
  const button = (/** @type {Group} */ group) =>
    html(
      "button",
      {
        class: "option",
        "aria-pressed": group.pick && String(offered.includes(group)),
        click: () => (group.pick ? showChoices(view, desk, group) : act(group.actions[0])),
      },
      html("b", {}, group.label + (group.pick ? "…" : "")),
      html("small", {}, group.help),
    );
  const odds = (/** @type {Action} */ { odds }) =>
    odds ? ` ${percent(odds.hit)} to hit, ${odds.damage.toFixed(1)} damage on average.` : "";
  const actions = offered.flatMap((group) => group.actions);
  // A rider hides its mount, so targets are listed as well as marked.
  const targets = actions.filter((action) => action.target !== undefined);
  const isDone = (/** @type {Group} */ group) => Number(group.actions[0].id === 0);
  fill(byId("choices"), [
    html(
      "h2",
      {},
      nameplate(menu.unit),
      html("button", { id: "hint", click: () => desk.consult({ do: "hint" }) }, "Hint"),
    ),
    html(
      "p",
      { id: "question" },
      menu.question,
      actions.length > 0 && html("small", {}, "Click a marked square or unit, or pick another kind of action."),
    ),
    html(
      "div",
      { class: "options" },
      ...[...menu.groups].sort((one, other) => isDone(other) - isDone(one)).map(button),
    ),
    html(
      "div",
      { class: "targets" },
      ...targets.map((action) => html("button", { click: () => act(action) }, action.words + odds(action))),
    ),
    html("details", {}, html("summary", {}, "New game"), gameForm(view, desk, true)),
  ]);
  const isMount = (/** @type {Action} */ { target }) => target !== undefined && page.fight.units[target].rider !== null;
  const picks = actions.filter((action) => !isMount(action)).reverse();
  desk.mark({
    actor: menu.unit,
    picks: picks.map((it) => ({
      ...it,
      title: it.words + odds(it),
      badge: it.odds && percent(it.odds.hit),
      choose: () => act(it),
    })),
  });
}

/** @param {View} view @param {Desk} desk @param {boolean} restart @returns {HTMLElement} */
export function gameForm(view, desk, restart) {
  settings.side = view.side ?? settings.side;
  settings.agent ||= view.agents[0];
  const sides = page.fight.sides.map(({ name }, side) =>
    html("option", { value: side, selected: side === settings.side }, name),
  );
  const agents = view.agents.map((name) => html("option", { value: name, selected: name === settings.agent }, name));
  const skill = html("output", {}, `${settings.skill}%`);
  const slide = (/** @type {any} */ event) => (skill.textContent = `${(settings.skill = Number(event.target.value))}%`);
  return html(
    "div",
    { class: "form" },
    html(
      "label",
      {},
      "You play",
      html("select", { change: (event) => (settings.side = Number(event.target.value)) }, ...sides),
    ),
    html(
      "label",
      {},
      "against",
      html("select", { change: (event) => (settings.agent = event.target.value) }, ...agents),
    ),
    html(
      "label",
      {},
      "with skill",
      html("input", { type: "range", step: 10, value: settings.skill, input: slide }),
      skill,
    ),
    html(
      "button",
      { class: "primary", click: () => startGame(view, desk, restart) },
      restart ? "Start a new game" : "Play on from here",
    ),
  );
}

/** @param {View} view @param {Desk} desk @param {boolean} restart */
export function startGame(view, desk, restart) {
  desk.send({
    do: "play",
    side: settings.side,
    agent: settings.agent || view.agents[0],
    skill: settings.skill / 100,
    restart,
  });
}
