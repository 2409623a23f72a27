// The squares of a map. One square is one unit of the drawing.

import { html, svg } from "./dom.js";

/** @type {Record<string, string>} */
export const TERRAIN = {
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
export const MARGIN = 0.5;
export const FEET = 5;

/** @param {string} symbol @returns {string | undefined} */
function terrainOf(symbol) {
  return /\d/.test(symbol) ? "raised" : TERRAIN[symbol];
}

/** @param {string[]} map @param {SVGElement | null} picture @returns {SVGElement} */
export function ground(map, picture) {
  const [width, height] = [map[0].length, map.length];
  const floor = picture ?? svg("rect", { class: "floor", width, height });
  const group = svg("g", { class: picture ? "ground pictured" : "ground" }, floor);
  map.forEach((row, y) =>
    [...row].forEach((symbol, x) => {
      const kind = terrainOf(symbol);
      if (kind) group.append(svg("rect", { class: kind, x, y, width: 1, height: 1 }));
      if (kind === "raised") group.append(svg("text", { x: x + 0.5, y: y + 0.5 }, `+${FEET * Number(symbol)}`));
    }),
  );
  const columns = Array.from({ length: width + 1 }, (_, x) => `M${x} 0V${height}`);
  const rows = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}H${width}`);
  group.append(svg("path", { class: "grid", d: [...columns, ...rows].join("") }));
  for (let x = 0; x < width; x++) group.append(svg("text", { x: x + 0.5, y: -MARGIN / 2 }, String(x)));
  for (let y = 0; y < height; y++) group.append(svg("text", { x: -MARGIN / 2, y: y + 0.5 }, String(y)));
  return group;
}

/** @param {string[]} map @returns {HTMLElement[]} */
export function legend(map) {
  const kinds = [...new Set([...map.join("")].map(terrainOf))].filter(Boolean);
  const keys = kinds.map((kind) => html("span", {}, html("i", { class: kind }), kind));
  return [...keys, html("span", {}, `A square is ${FEET} feet`)];
}

/** @param {SVGSVGElement} root @param {MouseEvent} event @returns {Square} The square under the pointer. */
export function squareAt(root, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(root.getScreenCTM()?.inverse());
  return [Math.floor(x), Math.floor(y)];
}

/**
 * Follows a pointer that has gone down, until it is let go.
 * @param {PointerEvent} start @param {(event: PointerEvent) => void} moved
 * @param {(event: PointerEvent) => void} ended
 */
export function follow(start, moved, ended) {
  const held = /** @type {SVGElement} */ (start.currentTarget);
  held.setPointerCapture(start.pointerId);
  held.onpointermove = moved;
  held.onpointerup = held.onpointercancel = (event) => {
    held.onpointermove = held.onpointerup = held.onpointercancel = null;
    ended(event);
  };
}
