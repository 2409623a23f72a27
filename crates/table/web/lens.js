// The window through which a map is seen: its zoom, and the ruler.

import { fill, html, svg } from "./dom.js";
import { FEET, follow, legend, MARGIN, squareAt } from "./ground.js";

/** The side of a square in pixels: the most when it fits itself, the least for a finger, and the bounds of the zoom. */
const [FITTED_PX, FINGER_PX, SMALLEST_PX, LARGEST_PX] = [76, 44, 4, 160];
const ZOOM = 1.25;
const DRAGGED = ".draggable .token, .ruler, .canvas";

export class Lens {
  constructor() {
    this.root = /** @type {SVGSVGElement} */ (svg("svg", { class: "map", role: "group", "aria-label": "The map" }));
    this.ruler = svg("g", { class: "ruler" });
    this.key = html("p", { class: "legend" });
    this.window = html("div", { class: "window-on-map", wheel: (event) => this.wheel(event) }, this.root);
    /** In squares, with the margin. */
    this.size = [1, 1];
    /** @type {number | null} The side of a square, once the user has chosen one. */
    this.chosen = null;
    const measure = html("button", { "aria-pressed": "false", click: () => this.measure(measure) }, "Ruler");
    this.tools = html(
      "span",
      { class: "lens" },
      measure,
      html("button", { "aria-label": "Zoom out", click: () => this.zoom(this.side() / ZOOM) }, "−"),
      html("button", { "aria-label": "Zoom in", click: () => this.zoom(this.side() * ZOOM) }, "+"),
      html("button", { title: "Show the whole map", click: () => this.zoom(this.fitted()) }, "Fit"),
    );
    // Browsers do not heed `touch-action` inside a drawing, and would scroll.
    const holdStill = (/** @type {TouchEvent} */ event) =>
      /** @type {Element} */ (event.target).closest(DRAGGED) && event.preventDefault();
    this.root.addEventListener("touchstart", holdStill, { passive: false });
    new ResizeObserver(() => requestAnimationFrame(() => this.resize())).observe(this.window);
  }

  /** @param {string[]} map @param {SVGElement[]} layers From the bottom up. */
  hold(map, layers) {
    this.size = [map[0].length + MARGIN, map.length + MARGIN];
    this.root.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${this.size.join(" ")}`);
    fill(this.root, [...layers, this.ruler]);
    fill(this.key, legend(map));
    this.resize();
  }

  /** @returns {number} */
  fitted() {
    const tallest = parseFloat(getComputedStyle(this.window).maxHeight) || Infinity;
    return Math.min(FITTED_PX, (this.window.offsetWidth - 1) / this.size[0], (tallest - 1) / this.size[1]);
  }

  /** @returns {number} */
  side() {
    return this.chosen ?? Math.max(this.fitted(), matchMedia("(pointer: coarse)").matches ? FINGER_PX : SMALLEST_PX);
  }

  resize() {
    const side = this.side();
    this.root.style.width = `${this.size[0] * side}px`;
    this.root.style.height = `${this.size[1] * side}px`;
    // A tablet shows no scroll bars.
    this.key.classList.toggle("clipped", side > this.fitted() + 0.5);
  }

  /** What was in the middle stays there. @param {number} side */
  zoom(side) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const before = this.side();
    this.chosen = Math.max(SMALLEST_PX, Math.min(LARGEST_PX, side));
    this.resize();
    const scrolled = (/** @type {number} */ from, /** @type {number} */ seen) =>
      ((from + seen / 2) * this.side()) / before - seen / 2;
    this.window.scrollTo(scrolled(scrollLeft, clientWidth), scrolled(scrollTop, clientHeight));
  }

  /** A pinch on a touchpad comes as this too. @param {WheelEvent} event */
  wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoom(this.side() * ZOOM ** Math.max(-1, Math.min(1, -event.deltaY / 50)));
  }

  /** Scrolls the map, and never the page, if a point is out of sight. @param {Square} point */
  reveal([x, y]) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const side = this.side();
    const scrolled = (/** @type {number} */ at, /** @type {number} */ from, /** @type {number} */ seen) => {
      const px = (at + MARGIN) * side;
      return px > from + side && px < from + seen - side ? from : px - seen / 2;
    };
    this.window.scrollTo(scrolled(x, scrollLeft, clientWidth), scrolled(y, scrollTop, clientHeight));
  }

  /** While the ruler is on, it takes every press on the map. @param {HTMLElement} button */
  measure(button) {
    const isOn = button.ariaPressed !== "true";
    button.ariaPressed = String(isOn);
    const tape = svg("g");
    const pointerdown = (/** @type {PointerEvent} */ start) => {
      const from = squareAt(this.root, start);
      const stretch = (/** @type {PointerEvent} */ event) => void fill(tape, tapeOf(from, squareAt(this.root, event)));
      follow(start, stretch, () => {});
      stretch(start);
    };
    const [width, height] = this.size.map((side) => side - MARGIN);
    fill(this.ruler, isOn ? [svg("rect", { width, height, pointerdown }), tape] : []);
  }
}

/** A diagonal counts as one square, as it does in the rules. @param {Square} from @param {Square} to */
function tapeOf(from, to) {
  const [x1, y1, x2, y2] = [...from, ...to].map((it) => it + 0.5);
  const feet = FEET * Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1));
  return [svg("line", { x1, y1, x2, y2 }), svg("text", { x: (x1 + x2) / 2, y: (y1 + y2) / 2 }, `${feet} ft`)];
}
