// Who is on a side: picked from the books, pasted, or read from a file.

import { counter } from "./counter.js";
import { fill, html } from "./dom.js";
import { filePicker, textField } from "./fields.js";

const [MOST_UNITS, MOST_LEVEL] = [127, 36];
/** From a longer list, the user picks. */
const MOST_ADDED = 8;
/** Of a descending armour class and its ascending one. */
const AC_SUM = 19;

export class SideForm {
  /** @param {Bench} bench @param {number} side */
  constructor(bench, side) {
    this.bench = bench;
    this.side = bench.draft.sides[side];
    this.rows = html("div", { id: `rows-${side}` });
    this.names = html("datalist", { id: `names-${side}` });
    this.read = html("div", { class: "read", role: "status" });
    const { name } = this.side;
    const add = (/** @type {string} */ text) => text && this.add(text) && (picker.value = "");
    const placeholder = side ? "Add a monster: goblin, troll, …" : "Add a class or a creature: fighter, …";
    const picker = textField(`Add to ${name}`, "", add, { list: this.names.id, placeholder, class: "wide" });
    const block = html("textarea", {
      "aria-label": `Stat blocks for ${name}`,
      rows: 4,
      placeholder: "Or paste stat blocks here",
    });
    const paste = async () => (await this.take(new File([block.value], "the pasted text"))) && (block.value = "");
    this.element = html(
      "section",
      { id: `side-${side}` },
      html("h2", {}, side ? "Monsters" : "Party"),
      this.rows,
      html("div", { class: "row" }, picker, this.names),
      block,
      html(
        "div",
        { class: "row" },
        html("button", { click: paste }, "Add what is pasted"),
        filePicker(side ? "Open a file of monsters" : "Open a character's file", (file) => this.take(file)),
      ),
      this.read,
    );
  }

  /** @returns {Creature[]} The user's own first, and of those the latest. */
  creatures() {
    const { draft, catalog } = this.bench;
    return [...draft.imports.flatMap((it) => it.creatures).reverse(), ...catalog.monsters];
  }

  /** @param {string} text A class or a creature. @returns {boolean} Whether there is one of that name. */
  add(text) {
    const name = text.toLowerCase();
    const [creatures, { classes }] = [this.creatures(), this.bench.catalog];
    const near = creatures.filter((it) => it.name.toLowerCase().includes(name));
    const creature = near.find((it) => it.name.toLowerCase() === name) ?? (near.length === 1 ? near[0] : null);
    fill(this.read, []);
    if (classes.includes(name)) this.side.rows.push({ class: name, level: 1, count: 1 });
    else if (creature) this.addCreature(creature);
    else {
      const hasItsLetters = new RegExp([...name.replace(/[^a-z]/g, "")].join(".?"));
      const like = near.length ? near : creatures.filter((it) => /[a-z]/.test(name) && hasItsLetters.test(it.name));
      const names = like.slice(0, 12).map((it) => it.name);
      const cause = like.length ? `Which? ${names.join("; ")}` : `These rules have no ${text}. Paste its stat block.`;
      fill(this.read, [html("p", { class: "fault" }, cause)]);
      return false;
    }
    this.bench.changed();
    return true;
  }

  /** @param {Creature} creature @param {number} count */
  addCreature({ name }, count = 1) {
    const known = this.side.rows.find((row) => row.like === name && !row.name);
    if (!known) return void this.side.rows.push({ like: name, count });
    known.count += count;
    delete known.at;
  }

  /** @param {File} file @returns {Promise<boolean>} Whether it was read. */
  async take(file) {
    try {
      /** @type {Reading} */
      const { creatures, definitions, warnings } = await this.bench.read(file);
      if (definitions === null) throw new Error(`${file.name} is a map: open it under Map`);
      this.bench.draft.imports.push({ definitions, creatures });
      const isFew = creatures.length <= MOST_ADDED;
      const isThere = (/** @type {Creature} */ { name }) => this.side.rows.some((row) => row.like === name);
      if (isFew) creatures.filter((it) => !isThere(it)).forEach((it) => this.addCreature(it, it.count ?? 1));
      const notes = [!isFew && `${creatures.length} creatures were read. Add them by name.`, ...warnings];
      fill(
        this.read,
        notes.map((note) => note && html("p", {}, note)),
      );
      this.bench.changed();
      return true;
    } catch (error) {
      fill(this.read, [html("p", { class: "fault" }, /** @type {Error} */ (error).message)]);
      return false;
    }
  }

  show() {
    const names = [...new Set([...this.bench.catalog.classes, ...this.creatures().map((it) => it.name)])];
    const listed = names.join();
    if (this.names.dataset.listed !== listed)
      fill(
        this.names,
        names.map((value) => html("option", { value })),
      );
    this.names.dataset.listed = listed;
    fill(
      this.rows,
      this.side.rows.map((row, at) => this.row(row, at)),
    );
  }

  /** @param {Row} row @param {number} at @returns {HTMLElement} */
  row(row, at) {
    const kind = row.like ?? row.class ?? "";
    const creature = row.like ? this.creatures().find((it) => it.name === row.like) : undefined;
    const set = (/** @type {Partial<Row>} */ change) => {
      Object.assign(row, change);
      this.bench.changed();
    };
    const { rules } = this.bench.draft;
    /** @param {string} label @param {string} text @param {string} title @param {(text: string) => void} take */
    const figure = (label, text, title, take) =>
      html(
        "label",
        {},
        label,
        textField(`${label} of ${kind}`, text, take, { class: "short", placeholder: "usual", title }),
      );
    const hp = figure("hp", String(row.hp ?? ""), "A number, or dice", (text) =>
      set({ hp: /^\d+$/.test(text) ? Number(text) : text || undefined }),
    );
    const armour = figure("AC", armourText(row.aac, rules), "Descending or ascending", (text) =>
      set({ aac: ascending(text, rules) }),
    );
    const remove = () => {
      this.side.rows = this.side.rows.filter((it) => it !== row);
      this.bench.changed();
    };
    return html(
      "div",
      { class: "entry", id: `${this.rows.id}-${at}` },
      counter(`Number of ${kind}`, row.count, 1, MOST_UNITS, (count) => set({ count, at: undefined })),
      html(
        "div",
        { class: "row" },
        html("b", {}, kind),
        row.class &&
          html(
            "span",
            {},
            "level ",
            counter(`Level of ${kind}`, row.level ?? 1, 1, MOST_LEVEL, (level) => set({ level })),
          ),
        hp,
        row.class && armour,
        row.class &&
          textField(`Name of ${kind}`, row.name ?? "", (name) => set({ name: name || undefined }), {
            placeholder: "name",
            class: "middling",
          }),
        creature && html("small", {}, creature.summary),
        creature &&
          creature.ignored.length > 0 &&
          html("small", { class: "fault" }, `Not played: ${creature.ignored.join("; ")}`),
      ),
      html("button", { "aria-label": `Remove ${kind}`, "data-once": "", click: remove }, "×"),
    );
  }
}

/** Under the phased rules a figure below 10 descends. @param {string} text @param {string} rules @returns {Row["aac"]} */
function ascending(text, rules) {
  const [, first, bracketed] = /^(-?\d+)\s*(?:\[\s*(\d+)\s*\])?$/.exec(text) ?? [];
  if (first === undefined) return text || undefined;
  const figure = Number(first);
  if (rules !== "shadowdark" && figure < 10) return AC_SUM - figure;
  return Number(bracketed ?? figure);
}

/** Both readings are shown, so that a wrong one is seen. @param {Row["aac"]} aac @param {string} rules @returns {string} */
function armourText(aac, rules) {
  return typeof aac === "number" && rules !== "shadowdark" ? `${AC_SUM - aac} [${aac}]` : String(aac ?? "");
}
