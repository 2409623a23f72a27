// The user's decision in a game.

import { byId, fill, html, page, percent } from "./dom.js";
import { keepingFocus } from "./hands.js";
import { nameplate } from "./panels.js";

/** @param {View} view @param {Desk} desk @param {Group} [selected] The kind of action that the board offers. */
export function showChoices(view, desk, selected) {
  const { menu } = view;
  if (!menu) return showResult(view, desk);
  const offered = selected ? [selected] : menu.groups.filter((group) => group.pick && group.plain);
  const actions = offered.flatMap((group) => group.actions);
  const aim = html("div", { id: "aim", hidden: true });
  const { choose, point } = aiming(aim, view, desk);
  const select = (/** @type {Group} */ group) =>
    keepingFocus(() => showChoices(view, desk, group === selected ? undefined : group));
  const button = (/** @type {Group} */ group) =>
    html(
      "button",
      {
        class: "option",
        "aria-pressed": group.pick && String(offered.includes(group)),
        click: () => (group.pick ? select(group) : choose(group.actions[0])),
      },
      html("b", {}, group.label + (group.pick ? "…" : "")),
      html("small", {}, group.help),
    );
  const foes = selected ? [] : menu.foes.filter((foe) => !actions.some((it) => it.target === foe.target));
  const others = selected ? [] : menu.others;
  const clicks = [
    foes.length > 0 && "a foe to go for it",
    actions.length > 0 && "what is marked",
    others.length > 0 && "an ally to let it go first",
  ].filter(Boolean);
  // A rider hides its mount, so targets are listed as well as marked.
  const target = (/** @type {Action} */ it) =>
    html("button", { click: () => choose(it), pointerenter: () => point(it) }, withOdds(it));
  const isDone = (/** @type {Group} */ group) => Number(group.actions[0].id === 0);
  const groups = [...menu.groups].sort((one, other) => isDone(other) - isDone(one));
  const endTurn = "Units that have no orders hold their ground, and strike what is in reach";
  fill(byId("commands"), [
    nameplate(menu.unit),
    html("button", { id: "hint", click: () => desk.consult({ do: "hint" }) }, "Hint"),
    html("button", { id: "end-turn", title: endTurn, click: () => desk.answer({ do: "end-turn" }) }, "End turn"),
  ]);
  fill(byId("choices"), [
    html(
      "p",
      { id: "question" },
      menu.question,
      clicks.length > 0 && html("small", {}, `Click ${clicks.join(", or ")}.`),
    ),
    aim,
    html("div", { class: "options", "data-once": "" }, ...groups.map(button)),
    html("div", { class: "targets", "data-once": "" }, ...actions.filter((it) => it.target !== undefined).map(target)),
  ]);

  /** @type {Pickable[]} */
  const picks = [
    ...actions.map((it) => ({
      ...it,
      kind: it.target === undefined ? "square" : "unit",
      title: withOdds(it),
      badge: it.odds && percent(it.odds.hit),
      choose: () => choose(it),
      point: () => point(it),
    })),
    ...foes.map((it) => ({
      ...it,
      kind: "foe",
      title: it.words,
      choose: () => desk.answer({ do: "attack", foe: it.target }),
    })),
    ...others.map((it) => ({ ...it, kind: "ally", title: it.words, choose: () => choose(it) })),
  ];
  const isMount = (/** @type {Pickable} */ { target }) =>
    target !== undefined && page.fight.units[target].rider !== null;
  // Of several on one square, the first is on top.
  desk.mark({ actor: menu.unit, picks: picks.filter((it) => !isMount(it)).reverse() });
}

/** @param {Action} action @returns {string} */
function withOdds({ words, odds }) {
  return odds ? `${words} ${percent(odds.hit)} to hit, ${odds.damage.toFixed(1)} damage on average.` : words;
}

/**
 * An action with an area is first shown, and taken only when it is chosen again.
 * @param {HTMLElement} panel @param {View} view @param {Desk} desk
 * @returns {Record<"choose" | "point", (action: Action) => void>}
 */
function aiming(panel, { side }, desk) {
  /** @type {Action | null} */
  let aimed = null;
  const take = (/** @type {Action} */ { id }) => desk.answer({ do: "act", id });
  const choose = async (/** @type {Action} */ action) => {
    if (!action.has_area || action === aimed) return take(action);
    const preview = await desk.preview(action.id);
    if (!preview) return;
    aimed = action;
    const isOwn = (/** @type {number} */ unit) => page.fight.units[unit].side === side;
    const list = (/** @type {string} */ title, /** @type {number[]} */ units) =>
      units.length > 0 && html("p", {}, title, ...units.map(nameplate));
    fill(panel, [
      html("p", {}, action.words, preview.caught.length === 0 && " It catches nobody."),
      list(
        "Foes in it: ",
        preview.caught.filter((unit) => !isOwn(unit)),
      ),
      list("Your own in it: ", preview.caught.filter(isOwn)),
      html("button", { class: "primary", click: () => take(action) }, "Confirm"),
    ]);
    panel.hidden = false;
  };
  return { choose, point: (action) => action.has_area && !aimed && desk.preview(action.id) };
}

/** @param {View} view @param {Desk} desk */
function showResult({ outcome, side }, desk) {
  const winner = outcome?.winner ?? null;
  const result = winner === null ? "A draw" : winner === side ? "You win" : `Won by ${page.fight.sides[winner].name}`;
  fill(byId("commands"), [html("h2", { id: "result" }, result)]);
  fill(byId("choices"), []);
  desk.mark({});
}
