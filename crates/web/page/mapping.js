// The map of a fight that is being set up: drawn by hand or read from a tabletop's file, with the units on it.

import { Board } from "./board.js";
import { counter } from "./counter.js";
import { fill, html, svg } from "./dom.js";
import { pictureFor, place, unplace } from "./draft.js";
import { filePicker } from "./fields.js";
import { follow, squareAt, TERRAIN } from "./ground.js";
import { drawPicture } from "./picture.js";

const LONGEST_SIDE = 128;
const BRUSHES = [[".", "floor"], ...Object.entries(TERRAIN), ["1", "raised"]];
const EMPTY_ROOM = Array(8).fill(".".repeat(12));

export class MapForm {
  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    this.board = new Board((unit, at) => this.move(unit, at));
    /** @type {string | null} With none, the units can be dragged. */
    this.brush = null;
    /** @type {Composed["units"]} */
    this.units = [];
    /** @type {string[]} */
    this.map = EMPTY_ROOM;
    this.tools = html("div", { id: "map-tools" });
    this.read = html("div", { class: "read", role: "status" });
    const { lens } = this.board;
    const bar = html("div", { class: "bar" }, html("h2", {}, "Map"), lens.tools);
    this.element = html("section", { id: "mapping" }, bar, lens.window, lens.key, this.tools, this.read);
  }

  /** @param {Composed | null} composed Null if the fight has a fault. */
  show(composed) {
    const { draft } = this.bench;
    const isForm = draft.text === null;
    this.map = composed?.map ?? (isForm ? draft.map : null) ?? EMPTY_ROOM;
    this.units = composed?.units ?? [];
    const picture = pictureFor(draft, this.map);
    const units = this.units.map(({ name, side }) => ({ name, side, rider: null }));
    this.board.isDraggable = isForm;
    this.board.set({ map: this.map, units }, picture && drawPicture(picture));
    const blank = { fate: null, hp: 0, max_hp: 0, aac: 0, conditions: [], effects: [], declared: "", uses: [] };
    this.board.show({ units: this.units.map(({ at, size }) => ({ ...blank, at, size })), overturned: [] }, {});
    if (isForm && this.brush !== null) this.board.over.append(this.canvas(this.brush));

    const brush = (/** @type {string | null} */ symbol, /** @type {string} */ text) => {
      const click = () => {
        this.brush = symbol;
        this.bench.redraw();
      };
      const swatch = symbol !== null && html("i", { class: text });
      return html("button", { class: "legend", "aria-pressed": String(symbol === this.brush), click }, swatch, text);
    };
    const [width, height] = [this.map[0].length, this.map.length];
    const open = filePicker(isForm ? "Open a tabletop's map" : "Open the map's picture", (file) => this.take(file));
    fill(this.tools, [
      isForm &&
        html(
          "div",
          { class: "row" },
          brush(null, "move units"),
          ...BRUSHES.map(([symbol, text]) => brush(symbol, text)),
        ),
      html(
        "div",
        { class: "row" },
        isForm && counter("Columns", width, 1, LONGEST_SIDE, (width) => this.resize(width, this.map.length)),
        isForm && "by",
        isForm && counter("Rows", height, 1, LONGEST_SIDE, (height) => this.resize(this.map[0].length, height)),
        open,
      ),
    ]);
  }

  /** What takes the strokes of a brush. @param {string} symbol @returns {SVGElement} */
  canvas(symbol) {
    const [width, height] = [this.map[0].length, this.map.length];
    const pointerdown = (/** @type {PointerEvent} */ start) => {
      const rows = this.map.map((row) => [...row]);
      const paint = (/** @type {PointerEvent} */ event) => {
        for (const step of [...(event.getCoalescedEvents?.() ?? []), event]) {
          const [x, y] = squareAt(this.board.lens.root, step);
          if (!rows[y]?.[x] || rows[y][x] === symbol) continue;
          rows[y][x] = symbol;
          stroke.append(
            svg("rect", { class: TERRAIN[symbol] ?? (symbol === "." ? "floor" : "raised"), x, y, width: 1, height: 1 }),
          );
        }
      };
      follow(start, paint, () => this.redraw(rows.map((row) => row.join(""))));
      paint(start);
    };
    const stroke = svg("g", { class: "ground" });
    return svg("g", {}, stroke, svg("rect", { class: "canvas", width, height, pointerdown }));
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.redraw(Array.from({ length: height }, (_, y) => (this.map[y] ?? "").padEnd(width, ".").slice(0, width)));
  }

  /** Units whose ground has gone are placed anew. @param {string[]} map */
  redraw(map) {
    const isLost = (/** @type {Square} */ at) => {
      const size = this.units.find((it) => String(it.at) === String(at))?.size ?? 1;
      const under = map.slice(at[1], at[1] + size).map((row) => row.slice(at[0], at[0] + size));
      return under.join("").replace(/[#WX]/g, "").length < size * size;
    };
    unplace(this.bench.draft, (row) => row.at?.some(isLost) ?? false);
    this.map = this.bench.draft.map = map;
    this.bench.changed();
  }

  /** @param {number} unit @param {Square} at */
  move(unit, at) {
    if (String(at) === String(this.units[unit].at)) return;
    const squares = this.units.map((it, other) => (other === unit ? at : it.at));
    this.bench.attempt((draft) => {
      draft.map = this.map;
      place(draft, squares);
    });
  }

  /** @param {File} file */
  async take(file) {
    const { draft } = this.bench;
    try {
      /** @type {Reading} */
      const { map, picture, warnings } = await this.bench.read(file);
      if (map === null) throw new Error(`${file.name} has no map`);
      const fits = picture && map.length === this.map.length && map[0].length === this.map[0].length;
      if (draft.text !== null && !fits) throw new Error(`${file.name} has no picture of this fight's map`);
      if (draft.text === null) {
        draft.map = map;
        unplace(draft, () => true);
      }
      draft.picture = picture;
      fill(
        this.read,
        warnings.map((note) => html("p", {}, note)),
      );
      this.bench.changed();
    } catch (error) {
      fill(this.read, [html("p", { class: "fault" }, /** @type {Error} */ (error).message)]);
    }
  }
}
