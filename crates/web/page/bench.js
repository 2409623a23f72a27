// The screen on which a fight is set up and measured.

import { byId, checkbox, dropdown, fill, html } from "./dom.js";
import { ingredients } from "./draft.js";
import { textField } from "./fields.js";
import { busyWith, handsOff, keepingFocus } from "./hands.js";
import { MapForm } from "./mapping.js";
import { CardPanel, OddsPanel } from "./measures.js";
import { SideForm } from "./sides.js";

/** @import { Helper } from "./helper.js" */

/** @type {Record<string, string>} */
const RULES = { bx: "B/X", becmi: "BECMI", shadowdark: "Shadowdark", combined: "B/X with every house rule" };

/** @implements {Bench} */
export class Workbench {
  /** @param {Kept} kept @param {Helper} engine @param {Host} host */
  constructor(kept, engine, host) {
    this.kept = kept;
    this.draft = kept.draft;
    this.engine = engine;
    this.host = host;
    /** @type {Catalog} */
    this.catalog = { scenarios: [], monsters: [], classes: [] };
    this.catalogRules = "";
    /** @type {Composed | null} */
    this.composed = null;
    this.fault = "";
    this.queue = Promise.resolve();
    this.waiting = 0;
    this.sides = this.draft.sides.map((_, side) => new SideForm(this, side));
    this.map = new MapForm(this);
    const [odds, card] = [new OddsPanel(kept.results, host.keep), new CardPanel(kept.results, host.keep)];
    this.measures = [odds, card];
    this.form = html(
      "div",
      { class: "column" },
      html("section", { id: "basics" }),
      ...this.sides.map((it) => it.element),
    );
    this.text = html("textarea", {
      "aria-label": "The fight as text",
      spellcheck: "false",
      wrap: "off",
      rows: 24,
      change: () => this.edited(),
    });
    this.writing = html(
      "section",
      { id: "writing" },
      html("h2", {}, "The fight as text"),
      this.text,
      html("div", { id: "writing-tools", class: "row" }),
    );
    const measuring = [html("section", { id: "start" }), odds.element, this.map.element, card.element];
    this.element = html(
      "main",
      {},
      html("div", {}, this.form, this.writing),
      html("div", { class: "column" }, ...measuring),
    );
  }

  /** @param {File} file @returns {Promise<Reading>} */
  read(file) {
    return this.engine.take("read", file);
  }

  edited() {
    this.draft.text = this.text.value;
    this.changed();
  }

  changed() {
    this.enqueue(async () => {
      await this.compose();
      await this.host.keep();
    });
  }

  /** @param {(draft: Draft) => void} change */
  attempt(change) {
    const tried = structuredClone({ ...this.draft, picture: null });
    change(tried);
    const refuse = (/** @type {Error} */ { message }) => this.host.say(`Not done: ${message}`);
    this.enqueue(async () => {
      if (!(await this.engine.ask({ do: "compose", ...ingredients(tried) }).catch(refuse))) return;
      change(this.draft);
      this.changed();
    });
  }

  redraw() {
    this.enqueue(async () => {});
  }

  /** @param {() => Promise<void>} work It is followed by drawing. */
  enqueue(work) {
    this.waiting++;
    this.queue = this.queue.then(async () => {
      await work().catch(({ message }) => this.host.say(`Not done: ${message}`));
      await handsOff();
      if (this.element.isConnected) keepingFocus(() => this.draw());
      this.waiting--;
    });
    busyWith(this.queue);
  }

  async compose() {
    const { rules } = this.draft;
    if (this.catalogRules !== rules) this.catalog = await this.engine.ask({ do: "catalog", rules });
    this.catalogRules = rules;
    try {
      this.composed = await this.engine.ask({ do: "compose", ...ingredients(this.draft) });
    } catch (error) {
      this.composed = null;
      this.fault = /** @type {Error} */ (error).message;
    }
    // A form has its name even while it is not yet a fight.
    this.kept.name = this.draft.text === null ? this.draft.name : (this.composed?.name ?? this.kept.name);
  }

  /** @returns {Promise<Composed>} The fight, with every change that has been made so far. */
  async settled() {
    while (this.waiting > 0) await this.queue;
    if (!this.composed) throw new Error(this.fault);
    return this.composed;
  }

  draw() {
    const { draft, composed } = this;
    this.form.hidden = draft.text !== null;
    this.writing.hidden = draft.text === null;
    if (document.activeElement !== this.text) this.text.value = draft.text ?? "";
    this.drawBasics();
    this.drawStart();
    this.sides.forEach((it) => it.show());
    this.map.show(composed);
    this.measures.forEach((it) => it.show(composed));
  }

  drawBasics() {
    const { draft, composed } = this;
    const set = (/** @type {Partial<Draft>} */ change) => {
      Object.assign(draft, change);
      this.changed();
    };
    const rules = Object.keys(RULES);
    const asText = () => this.host.open(`${composed?.text}`, draft.picture);
    fill(byId("basics"), [
      html(
        "div",
        { class: "row" },
        textField("The fight's name", draft.name, (name) => set({ name: name || draft.name }), { class: "wide" }),
        dropdown("Rules", Object.values(RULES), rules.indexOf(draft.rules), (at) => set({ rules: rules[at] })),
        checkbox("House rules", draft.house_rules, (house_rules) => set({ house_rules })),
        html(
          "button",
          { disabled: !composed, title: "For spells, gear, more sides and rules of your own", click: asText },
          "Edit a copy as text",
        ),
      ),
    ]);
    fill(byId("writing-tools"), [
      html("button", {}, "Check it"),
      html("small", {}, "This is a scenario file, as the manual describes it."),
    ]);
  }

  drawStart() {
    const { composed, kept, host } = this;
    const start = (/** @type {string} */ id, /** @type {string} */ text, /** @type {boolean} */ atTable) =>
      html(
        "button",
        { id, class: !kept.game && "primary", "data-once": "", click: () => host.start(atTable, seed.value.trim()) },
        text,
      );
    const typed = /** @type {HTMLInputElement | null} */ (byId("seed"))?.value ?? "";
    const seed = html("input", {
      type: "text",
      id: "seed",
      "aria-label": "Seed",
      class: "short",
      placeholder: "any",
      value: typed,
    });
    const notes = composed?.notes ?? [];
    const isOpen = byId("start").querySelector("details")?.open;
    fill(byId("start"), [
      html(
        "div",
        { class: "row" },
        kept.game &&
          html(
            "button",
            { id: "resume", class: "primary", "data-once": "", click: () => host.resume() },
            "Back to the board",
          ),
        start("start-game", kept.game ? "Play anew" : "Play it", false),
        start("start-table", kept.game ? "Mirror my table anew" : "Mirror my table", true),
        html("label", { title: "The same seed gives the same dice" }, "Seed", seed),
      ),
      kept.game &&
        html(
          "small",
          {},
          "What you change here is for a new game. The one on the board then goes to your other fights.",
        ),
      !composed && html("pre", { id: "fault", class: "fault" }, this.fault),
      notes.length > 0 &&
        html(
          "details",
          { open: isOpen },
          html("summary", {}, `What is guessed, or not played (${notes.length})`),
          ...notes.map((it) => html("p", {}, it)),
        ),
    ]);
  }
}
