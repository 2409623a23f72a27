// The map and the units on it. One square is one unit of the drawing.

import { byId, fill, html, page, svg } from "./dom.js";

/** @type {Record<string, string>} */
const TERRAIN = {
  "#": "wall",
  W: "window",
  ",": "rough",
  "~": "water",
  ":": "sand",
  T: "table",
  X: "chasm",
  E: "exit",
};
/** The room for the numbers of the columns and rows. */
const MARGIN = 0.5;
const LARGEST_SQUARE_PX = 76;

/**
 * Two or three characters for a token, such as "G3" for "goblin 3".
 * @param {string} name @returns {string}
 */
export function initials(name) {
  const [, kind, number] = /^(.*?)(?: (\d+))?$/su.exec(name) ?? [];
  const words = (kind.match(/[\p{L}\p{N}]+/gu) ?? ["?"]).map((word) => [...word]);
  const second = words.length > 1 ? words[1][0].toUpperCase() : (words[0][1] ?? "");
  const isShared = page.fight.units.some((it) => it.name[0] === name[0] && !it.name.startsWith(kind));
  return words[0][0].toUpperCase() + (number && !isShared ? "" : second) + (number ?? "");
}

export class Board {
  /** @param {(unit: number, at: Square) => void} [dropped] Told where a unit is let go, while `isDraggable`. */
  constructor(dropped) {
    const { map, units } = page.fight;
    this.root = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
    this.dropped = dropped;
    this.isDraggable = false;
    this.under = svg("g");
    this.over = svg("g");
    this.tokens = units.map((it, unit) =>
      svg("g", { class: `token side-${it.side}`, "data-unit": unit, pointerdown: (event) => this.drag(unit, event) }),
    );
    /** @type {Status[]} */
    this.statuses = [];
    const [width, height] = [map[0].length + MARGIN, map.length + MARGIN];
    this.root.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
    this.root.style.maxWidth = `${width * LARGEST_SQUARE_PX}px`;
    fill(this.root, [ground(map), this.under, ...this.tokens, this.over]);
    const kinds = new Set([...map.join("")].map((symbol) => (/\d/.test(symbol) ? "raised" : TERRAIN[symbol])));
    const key = (/** @type {string} */ kind) => html("span", {}, html("i", { class: kind }), kind);
    fill(byId("legend"), [...[...kinds].filter(Boolean).map(key), html("span", {}, "A square is 5 feet")]);
  }

  /** @param {Position} position @param {Marks} marks */
  show(position, { actor, target, picks = [], arrows = [] }) {
    this.statuses = position.units;
    this.root.classList.toggle("draggable", this.isDraggable);
    position.units.forEach((status, unit) => this.dress(unit, status, unit === actor));
    const toppled = position.overturned.map(([x, y]) =>
      svg("path", { class: "toppled", d: `M${x + 0.2} ${y + 0.2}l.6 .6m0-.6l-.6 .6` }),
    );
    const blow = actor != null && target != null && actor !== target && this.arrow(actor, this.centre(target), "blow");
    const plans = arrows.map(({ unit, to }) => this.arrow(unit, this.centre(unit, to), "plan"));
    fill(this.under, [...toppled, ...plans]);
    fill(this.over, [blow, ...picks.map((pick) => this.pick(pick))]);
  }

  /** @param {number} unit @param {Status} status @param {boolean} isActing */
  dress(unit, status, isActing) {
    const [token, profile] = [this.tokens[unit], page.fight.units[unit]];
    token.style.display = status.fate || profile.rider !== null ? "none" : "";
    if (status.fate) return;
    const { at, size, hp, max_hp, conditions, declared } = status;
    const [middle, isRiding] = [size / 2, page.fight.units[unit + 1]?.rider === unit && !this.statuses[unit + 1].fate];
    const [label, share] = [initials(profile.name), max_hp ? hp / max_hp : 1];
    token.style.transform = `translate(${at[0]}px, ${at[1]}px)`;
    token.classList.toggle("acting", isActing);
    token.classList.toggle(
      "down",
      conditions.some((it) => ["asleep", "paralysed", "dying", "stable"].includes(it)),
    );
    fill(token, [
      svg(
        "title",
        {},
        [profile.name, `${hp} of ${max_hp} hit points`, declared, ...conditions].filter(Boolean).join(", "),
      ),
      isRiding && svg("rect", { class: "mount", x: 0.05, y: 0.05, width: size - 0.1, height: size - 0.1, rx: 0.25 }),
      svg("circle", { class: "body", cx: middle, cy: middle, r: isRiding ? middle - 0.12 * size : middle - 0.08 }),
      svg("text", { x: middle, y: middle, "font-size": (label.length > 2 ? 0.29 : 0.36) * Math.sqrt(size) }, label),
      svg("rect", { class: "gauge", x: 0.14, y: size - 0.17, width: size - 0.28, height: 0.11 }),
      svg("rect", {
        class: share > 0.5 ? "hale" : "hurt",
        x: 0.14,
        y: size - 0.17,
        width: (size - 0.28) * share,
        height: 0.11,
      }),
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

  /** @param {number} unit @param {Square | null} to @param {string} kind @returns {SVGElement | null} */
  arrow(unit, to, kind) {
    const from = this.centre(unit);
    if (!from || !to) return null;
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const end = Math.hypot(dx, dy) - (kind === "blow" ? 0.25 : 0);
    const transform = `translate(${from}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
    return svg("path", { class: kind, transform, d: `M.3 0H${end}m-.2-.14l.2 .14l-.2 .14` });
  }

  /** @param {Pickable} pick @returns {SVGElement | null} */
  pick({ to, target, title, badge, choose }) {
    const status = target === undefined ? null : this.statuses[target];
    const place = status && !status.fate ? status : to && { at: to, size: 1 };
    if (!place) return null;
    const [[x, y], size] = [place.at, place.size];
    const keydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && choose();
    return svg(
      "g",
      { class: status ? "pick unit" : "pick square", role: "button", tabindex: 0, click: choose, keydown },
      svg("title", {}, title),
      svg("rect", { x: x + 0.04, y: y + 0.04, width: size - 0.08, height: size - 0.08, rx: 0.1 }),
      badge && svg("text", { x: x + size / 2, y: y + 0.14 }, badge),
    );
  }

  /** @param {number} unit @param {PointerEvent} start */
  drag(unit, start) {
    const [token, status, matrix] = [this.tokens[unit], this.statuses[unit], this.root.getScreenCTM()];
    if (!this.isDraggable || status.fate || !matrix) return;
    /** @param {PointerEvent} event @returns {Square} */
    const corner = (event) => [
      status.at[0] + (event.clientX - start.clientX) / matrix.a,
      status.at[1] + (event.clientY - start.clientY) / matrix.d,
    ];
    const put = (/** @type {Square} */ [x, y]) => (token.style.transform = `translate(${x}px, ${y}px)`);
    token.setPointerCapture(start.pointerId);
    token.classList.add("held");
    token.onpointermove = (event) => put(corner(event));
    token.onpointerup = token.onpointercancel = (event) => {
      token.onpointermove = token.onpointerup = token.onpointercancel = null;
      token.classList.remove("held");
      const at = /** @type {Square} */ (corner(event).map(Math.round));
      const end = event.type === "pointerup" && page.fight.map[at[1]]?.[at[0]] ? at : status.at;
      put(end);
      this.dropped?.(unit, end);
    };
  }
}

/** @param {string[]} map @returns {SVGElement} */
function ground(map) {
  const [width, height] = [map[0].length, map.length];
  const group = svg("g", { class: "ground" }, svg("rect", { class: "floor", width, height }));
  map.forEach((row, y) =>
    [...row].forEach((symbol, x) => {
      const isRaised = /\d/.test(symbol);
      if (isRaised || TERRAIN[symbol])
        group.append(svg("rect", { class: TERRAIN[symbol] ?? "raised", x, y, width: 1, height: 1 }));
      if (isRaised) group.append(svg("text", { x: x + 0.5, y: y + 0.5 }, `+${5 * Number(symbol)}`));
    }),
  );
  const columns = Array.from({ length: width + 1 }, (_, x) => `M${x} 0V${height}`);
  const rows = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}H${width}`);
  group.append(svg("path", { class: "grid", d: [...columns, ...rows].join("") }));
  for (let x = 0; x < width; x++) group.append(svg("text", { x: x + 0.5, y: -MARGIN / 2 }, String(x)));
  for (let y = 0; y < height; y++) group.append(svg("text", { x: -MARGIN / 2, y: y + 0.5 }, String(y)));
  return group;
}
