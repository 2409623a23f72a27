// What has happened since the user's last choice, a step at a time.

import { checkbox, fill, html, page } from "./dom.js";
import { logLine } from "./panels.js";

/** The user's own deeds pass quickly, and all do if there are many. */
const [OWN_MS, FOE_MS, MOST_MS] = [180, 550, 5000];

export class Stepper {
  /** @param {(frame: number | null) => void} draw Shows a frame of the view, or with null the present. */
  constructor(draw) {
    this.draw = draw;
    this.pauses = false;
    this.timer = 0;
    /** @type {Frame[]} */
    this.frames = [];
    this.side = 0;
    /** The first frame that is new. */
    this.first = 0;
    /** The one on show. The last stands for the present. */
    this.at = 0;
    this.back = html("button", { id: "back", "aria-label": "Step back", click: () => this.go(this.at - 1) }, "◀");
    this.next = html("button", { id: "next", "aria-label": "Step on", click: () => this.go(this.at + 1) }, "▶");
    this.skip = html("button", { id: "skip", click: () => this.go(this.frames.length - 1) }, "Skip");
    this.count = html("span", { id: "count" });
    this.caption = html("div", { id: "caption", "aria-live": "polite" });
    const pause = checkbox("Pause at each of their steps", false, (isOn) => (this.pauses = isOn));
    const transport = html("div", { class: "transport" }, this.back, this.next, this.skip, this.count, pause);
    this.element = html("div", { id: "stepper" }, transport, this.caption);
  }

  /** @param {View} view */
  begin({ frames, side, at_table }) {
    [this.frames, this.side] = [frames, side];
    const fresh = at_table ? 0 : frames.filter((frame) => frame.position).length;
    this.first = frames.length - Math.max(1, fresh);
    this.element.hidden = at_table;
    this.run(this.first);
  }

  /** Shows the frames from this one on, by the clock. @param {number} at */
  run(at) {
    const [last, isCalm] = [this.frames.length - 1, matchMedia("(prefers-reduced-motion: reduce)").matches];
    const isTheirs = (/** @type {number | null} */ actor) =>
      actor !== null && page.fight.units[actor].side !== this.side;
    const waits = () => this.pauses && isTheirs(this.frames[at].actor);
    while (at < last && isCalm && !waits()) at++;
    this.go(at);
    if (at === last || waits()) return;
    const ms = Math.min(isTheirs(this.frames[at].actor) ? FOE_MS : OWN_MS, MOST_MS / (last - this.first));
    this.timer = setTimeout(() => this.run(at + 1), ms);
  }

  /** @param {number} at */
  go(at) {
    this.stop();
    const last = this.frames.length - 1;
    this.at = Math.max(this.first, Math.min(last, at));
    this.back.ariaDisabled = String(this.at === this.first);
    this.next.ariaDisabled = this.skip.ariaDisabled = String(this.at === last);
    this.count.textContent = `Step ${this.at - this.first + 1} of ${last - this.first + 1}`;
    fill(this.caption, this.frames[this.at].lines.map(logLine));
    this.draw(this.at === last ? null : this.at);
  }

  stop() {
    clearTimeout(this.timer);
  }

  /** @returns {boolean} */
  isBehind() {
    return this.at < this.frames.length - 1;
  }
}
