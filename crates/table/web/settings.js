// Who plays whom.

import { byId, checkbox, dropdown, fill, html, page } from "./dom.js";

/** It is drawn anew only when what it shows has changed, so a choice that is half made stays. @param {View} view @param {Desk} desk */
export function showSettings(view, desk) {
  const { side, agent, skill, at_table, asks_always, agents } = view;
  const [panel, isOver] = [byId("settings"), !at_table && view.outcome !== null];
  const shown = JSON.stringify([side, agent, skill, at_table, asks_always, isOver]);
  if (panel.dataset.shown === shown) return;
  panel.dataset.shown = shown;

  const wish = { do: "play", side, agent, skill };
  const figure = html("output", {}, `${Math.round(100 * skill)}%`);
  const input = () => {
    wish.skill = Number(slider.value) / 100;
    figure.textContent = `${slider.value}%`;
  };
  const slider = html("input", { type: "range", "aria-label": "Skill", value: Math.round(100 * skill), input });
  const sides = page.fight.sides.map((it) => it.name);
  const start = (/** @type {string} */ text, /** @type {boolean} */ restart) =>
    html("button", { "data-once": "", click: () => desk.send({ ...wish, restart }) }, text);
  const form = html(
    "div",
    { class: "form" },
    html(
      "label",
      {},
      "You play",
      dropdown("Your side", sides, side, (at) => (wish.side = at)),
    ),
    html(
      "label",
      {},
      "against",
      dropdown("The opponent", agents, agents.indexOf(agent), (at) => (wish.agent = agents[at])),
    ),
    html("label", {}, "with skill", slider, figure),
    html("div", { class: "row" }, !isOver && start("Play on from here", false), start("Start a new game", true)),
    !at_table && checkbox("Ask me about every step", asks_always, (always) => desk.send({ do: "ask", always })),
  );
  const isOpen = isOver || panel.querySelector("details")?.open;
  fill(panel, [html("details", { open: isOpen }, html("summary", {}, "Sides, opponent and new game"), form)]);
}
