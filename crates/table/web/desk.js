// The page's dealings with the engine, which holds the game.

import { showAdvice } from "./advice.js";
import { Board } from "./board.js";
import { showChoices } from "./choices.js";
import { byId, html, page } from "./dom.js";
import { busyWith, handsOff, keepingFocus } from "./hands.js";
import { layOut, logPanel } from "./layout.js";
import { showChances, showClock, showLog, showRoster } from "./panels.js";
import { drawPicture } from "./picture.js";
import { showSettings } from "./settings.js";
import { placeUnit, showStaging } from "./staging.js";
import { Stepper } from "./stepper.js";

/** @implements {Desk} */
export class Sitting {
  /** @param {Briefing} briefing @param {Link} link @param {HTMLElement[]} tools Further buttons beside the title. */
  constructor(briefing, link, tools) {
    this.link = link;
    this.view = /** @type {View} */ ({});
    /** @type {Marks} */
    this.marks = {};
    /** @type {Plan | undefined} */
    this.plan = undefined;
    /** @type {number | null} */
    this.selected = null;
    /** Requests go one at a time, in the order in which they were made. */
    this.queue = Promise.resolve();
    this.waiting = 0;
    this.board = new Board((unit, at) => placeUnit(this.view, this, unit, at));
    this.stepper = new Stepper((frame) =>
      keepingFocus(() => this.draw(frame), "#choices .option, #settings :is(button, summary)"),
    );
    const play = () => {
      const { at_table, side, agent, skill } = this.view;
      if (at_table) this.send({ do: "play", side, agent, skill, restart: false });
    };
    const toTable = () => this.view.at_table || this.send({ do: "table" });
    const commands = html("div", { id: "commands", class: "row", "data-once": "" });
    const advice = html("div", { id: "advice", "data-once": "", hidden: true });
    layOut(briefing, this.board, {
      tools: [
        html("button", { id: "mode-play", "data-once": "", click: play }, "Play"),
        html("button", { id: "mode-table", "data-once": "", click: toTable }, "Table mode"),
        html("button", { id: "undo", click: () => this.send({ do: "undo" }) }, "Undo"),
        ...tools,
      ],
      controls: [html("p", { id: "notice", role: "alert" }), this.stepper.element],
      panels: [
        html(
          "section",
          { id: "decision" },
          commands,
          html("p", { id: "activity", role: "status" }),
          advice,
          html("div", { id: "choices" }),
        ),
        html("section", { id: "settings" }),
        logPanel(),
      ],
    });
    const refused = (/** @type {Event} */ event) => this.say(`Not done: ${/** @type {CustomEvent} */ (event).detail}`);
    byId("decision").closest("main")?.addEventListener("refusal", refused);
    this.enqueue(async () => {
      const picture = await link.picture();
      this.board.set(page.fight, picture && drawPicture(picture));
      await this.present(await link.view());
    });
  }

  /** @param {object} request */
  send(request) {
    this.enqueue(async () => this.present(await this.link.ask(request)));
  }

  /** @param {object} request */
  answer(request) {
    if (this.stepper.isBehind() || (this.waiting > 0 && !this.view.at_table)) return;
    this.send({ ...request, serial: this.view.serial });
  }

  /** @param {object} request */
  consult(request) {
    if (this.stepper.isBehind()) return;
    this.enqueue(async () => {
      this.showActivity("Thinking");
      const counsel = await this.link.ask(request);
      await handsOff();
      keepingFocus(() => this.advised(showAdvice(counsel, this.view, this)));
    });
  }

  /** @param {number} id @returns {Promise<Preview | null>} */
  async preview(id) {
    const { serial } = this.view;
    const preview = this.waiting > 0 ? null : await this.link.ask({ do: "preview", id }).catch(() => null);
    if (!preview || serial !== this.view.serial) return null;
    this.board.showArea(preview);
    return preview;
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.marks = marks;
    this.board.show(this.view.position, { ...marks, plan: this.plan });
  }

  /** @param {Plan | undefined} plan */
  advised(plan) {
    this.plan = plan;
    byId("advice").hidden = !plan;
    this.mark(this.marks);
  }

  /** @param {string} text */
  say(text) {
    byId("notice").textContent = text;
  }

  /** @param {string | null} note */
  showActivity(note) {
    byId("activity").textContent = note && this.waiting > 0 ? `${note}…` : "";
  }

  /** @returns {Promise<void>} Once it will draw no more. */
  async close() {
    await this.queue;
    this.stepper.stop();
  }

  /** @param {() => Promise<void>} work */
  enqueue(work) {
    this.waiting++;
    this.queue = this.queue.then(async () => {
      this.say("");
      try {
        await work();
      } catch (error) {
        await this.link.view().then(
          (view) => this.present(view),
          () => {},
        );
        this.say(`Not done: ${/** @type {Error} */ (error).message}`);
      }
      this.waiting--;
      this.showActivity(null);
    });
    busyWith(this.queue);
  }

  /** @param {View} view */
  async present(view) {
    await handsOff();
    this.view = view;
    this.plan = undefined;
    this.board.isDraggable = view.at_table;
    byId("undo").toggleAttribute("disabled", !view.can_undo);
    byId("mode-play").ariaPressed = String(!view.at_table);
    byId("mode-table").ariaPressed = String(view.at_table);
    this.stepper.begin(view);
  }

  /** @param {number | null} frame One that is past, or null for the present. */
  draw(frame) {
    const { view } = this;
    const frames = view.frames.slice(0, frame === null ? undefined : frame + 1);
    const position = (frame !== null && frames[frame].position) || view.position;
    const players = page.fight.sides.map((_, side) => (side === view.side ? "you" : view.opponent));
    byId("decision").classList.toggle("behind", frame !== null);
    showClock(position);
    showLog(frames);
    showChances(frames, frames.length - 1);
    if (!view.at_table) showRoster(position, players);
    if (frame !== null) return this.board.show(position, frames[frame]);
    byId("advice").hidden = !this.plan;
    showSettings(view, this);
    if (view.at_table) showStaging(view, this);
    else showChoices(view, this);
  }
}
