// The units on a map, and what is marked on it.

import { fill, svg } from "./dom.js";
import { follow, ground } from "./ground.js";
import { Lens } from "./lens.js";

/** @import { Child } from "./dom.js" */

const HELPLESS = ["asleep", "paralysed", "dying", "stable"];

/**
 * Two or three characters for a token, such as "G3" for "goblin 3".
 * @param {string} name @param {{ name: string }[]} all @returns {string}
 */
export function initials(name, all) {
  const [, kind, number] = /^(.*?)(?: (\d+))?$/su.exec(name) ?? [];
  const words = (kind.match(/[\p{L}\p{N}]+/gu) ?? ["?"]).map((word) => [...word]);
  const second = words.length > 1 ? words[1][0].toUpperCase() : (words[0][1] ?? "");
  const isShared = all.some((it) => it.name[0] === name[0] && !it.name.startsWith(kind));
  return words[0][0].toUpperCase() + (number && !isShared ? "" : second) + (number ?? "");
}

export class Board {
  /** @param {(unit: number, at: Square) => void} [dropped] Told where a unit is let go, while `isDraggable`. */
  constructor(dropped) {
    this.dropped = dropped;
    this.isDraggable = false;
    this.lens = new Lens();
    this.area = svg("g", { class: "area" });
    this.under = svg("g");
    this.over = svg("g");
    /** @type {Scene} */
    this.scene = { map: [], units: [] };
    /** @type {SVGElement[]} */
    this.tokens = [];
    /** @type {Status[]} */
    this.statuses = [];
  }

  /** @param {Scene} scene @param {SVGElement | null} picture */
  set(scene, picture) {
    this.scene = scene;
    this.tokens = scene.units.map((it, unit) =>
      svg("g", { class: `token side-${it.side}`, "data-unit": unit, pointerdown: (event) => this.drag(unit, event) }),
    );
    this.lens.hold(scene.map, [ground(scene.map, picture), this.area, this.under, ...this.tokens, this.over]);
  }

  /** @param {Pick<Position, "units" | "overturned">} position @param {Marks} marks */
  show(position, { actor, target, picks = [], plan }) {
    this.statuses = position.units;
    this.lens.root.classList.toggle("draggable", this.isDraggable);
    position.units.forEach((status, unit) => this.dress(unit, status, unit === actor));
    const toppled = position.overturned.map(([x, y]) =>
      svg("path", { class: "toppled", d: `M${x + 0.2} ${y + 0.2}l.6 .6m0-.6l-.6 .6` }),
    );
    const from = actor == null ? null : this.centre(actor);
    const blow = target != null && actor !== target && arrow(from, this.centre(target), "blow");
    const plans = plan?.errands.flatMap((errand) => this.errand(errand)) ?? [];
    fill(this.under, toppled);
    fill(this.over, [blow, ...plans, ...(plan?.spots.map(spot) ?? []), ...picks.map((pick) => this.pick(pick))]);
    this.showArea(...(plan?.errands.flatMap((errand) => errand.actions) ?? []));
    if (from) this.lens.reveal(from);
  }

  /** The squares that powers cover, and the units that they catch. @param {Partial<Preview>[]} previews */
  showArea(...previews) {
    const squares = previews.flatMap((it) => it.area ?? []);
    fill(
      this.area,
      squares.map(([x, y]) => svg("rect", { x, y, width: 1, height: 1 })),
    );
    const caught = previews.flatMap((it) => it.caught ?? []).map((unit) => this.scene.units[unit].rider ?? unit);
    this.tokens.forEach((token, unit) => token.classList.toggle("caught", caught.includes(unit)));
  }

  /** @param {number} unit @param {Status} status @param {boolean} isActing */
  dress(unit, status, isActing) {
    const [token, { units }] = [this.tokens[unit], this.scene];
    token.style.display = status.fate || units[unit].rider !== null ? "none" : "";
    if (status.fate) return;
    const { at, size, hp, max_hp, conditions, declared } = status;
    const [middle, isRiding] = [size / 2, units[unit + 1]?.rider === unit && !this.statuses[unit + 1].fate];
    const [label, share] = [initials(units[unit].name, units), max_hp ? hp / max_hp : 1];
    const facts = [units[unit].name, max_hp && `${hp} of ${max_hp} hit points`, declared, ...conditions];
    const gauge = (/** @type {string} */ kind, /** @type {number} */ share) =>
      svg("rect", { class: kind, x: 0.14, y: size - 0.17, width: (size - 0.28) * share, height: 0.11 });
    token.style.transform = `translate(${at[0]}px, ${at[1]}px)`;
    token.classList.toggle("acting", isActing);
    token.classList.toggle(
      "down",
      conditions.some((it) => HELPLESS.includes(it)),
    );
    fill(token, [
      svg("title", {}, facts.filter(Boolean).join(", ")),
      isRiding && svg("rect", { class: "mount", x: 0.05, y: 0.05, width: size - 0.1, height: size - 0.1, rx: 0.25 }),
      svg("circle", { class: "body", cx: middle, cy: middle, r: isRiding ? middle - 0.12 * size : middle - 0.08 }),
      svg("text", { x: middle, y: middle, "font-size": (label.length > 2 ? 0.29 : 0.36) * Math.sqrt(size) }, label),
      ...(max_hp ? [gauge("gauge", 1), gauge(share > 0.5 ? "hale" : "hurt", share)] : []),
      conditions.length > 0 && svg("circle", { class: "ailing", cx: size - 0.17, cy: 0.17, r: 0.12 }),
    ]);
  }

  /** @param {number} unit @param {Square} [at] Where it would be. @returns {Square | null} */
  centre(unit, at) {
    const status = this.statuses[unit];
    if (status.fate) return null;
    const [x, y] = at ?? status.at;
    return [x + status.size / 2, y + status.size / 2];
  }

  /** An arrow for each move, and one from there for each blow. @param {Errand} errand @returns {Child[]} */
  errand({ unit: name, actions }) {
    const unit = this.scene.units.findIndex((it) => it.name === name);
    let place = this.centre(unit);
    return actions.map(({ target, to, area }) => {
      if (target !== undefined) return target !== unit && arrow(place, this.centre(target), "plan strike");
      if (!to || area) return null;
      const from = place;
      place = this.centre(unit, to);
      return arrow(from, place, "plan");
    });
  }

  /** @param {Pickable} pick @returns {SVGElement | null} */
  pick({ to, target, kind, title, badge, choose, point }) {
    const status = target === undefined ? null : this.statuses[target];
    const place = status && !status.fate ? status : to && { at: to, size: 1 };
    if (!place) return null;
    const [[x, y], size] = [place.at, place.size];
    const keydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && choose();
    const listeners = { click: choose, keydown, pointerenter: point };
    return svg(
      "g",
      { class: `pick ${kind}`, role: "button", tabindex: 0, "data-key": title, "data-once": "", ...listeners },
      svg("title", {}, title),
      svg("rect", { x: x + 0.04, y: y + 0.04, width: size - 0.08, height: size - 0.08, rx: 0.1 }),
      badge && svg("text", { x: x + size / 2, y: y + 0.14 }, badge),
    );
  }

  /** @param {number} unit @param {PointerEvent} start */
  drag(unit, start) {
    const [token, status, side] = [this.tokens[unit], this.statuses[unit], this.lens.side()];
    if (!this.isDraggable || status.fate) return;
    /** @param {PointerEvent} event @returns {Square} */
    const corner = (event) => [
      status.at[0] + (event.clientX - start.clientX) / side,
      status.at[1] + (event.clientY - start.clientY) / side,
    ];
    const put = (/** @type {Square} */ [x, y]) => (token.style.transform = `translate(${x}px, ${y}px)`);
    const drop = (/** @type {PointerEvent} */ event) => {
      token.classList.remove("held");
      const at = /** @type {Square} */ (corner(event).map(Math.round));
      const end = event.type === "pointerup" && this.scene.map[at[1]]?.[at[0]] ? at : status.at;
      put(end);
      this.dropped?.(unit, end);
    };
    token.classList.add("held");
    follow(start, (event) => put(corner(event)), drop);
  }
}

/** @param {Square | null} from @param {Square | null} to @param {string} kind @returns {SVGElement | null} */
function arrow(from, to, kind) {
  if (!from || !to || String(from) === String(to)) return null;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const end = Math.hypot(dx, dy) - 0.25;
  const transform = `translate(${from}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  return svg("path", { class: kind, transform, d: `M.3 0H${end}m-.2-.14l.2 .14l-.2 .14` });
}

/** It stands in its square's corner, so as not to hide a unit. @param {Spot} spot @returns {SVGElement} */
function spot({ at, name }) {
  const [x, y] = at.map((it) => it + 0.23);
  return svg("g", { class: "spot" }, svg("circle", { cx: x, cy: y, r: 0.22 }), svg("text", { x, y }, name));
}
