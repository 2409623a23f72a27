// The long work: how deadly a fight is, and a tactics card. Each has a worker of its own, so that it can be stopped.

import { dropdown, fill, html, percent } from "./dom.js";
import { Helper } from "./helper.js";
import { download } from "./sharing.js";

/** @import { Child } from "./dom.js" */

const EFFORTS = { "a card": 1, "a quick card": 0.25, "a careful card": 4 };

/** A panel that has one job at a time. */
class Chore {
  /** @param {string} id @param {string} title @param {Results} results @param {() => void} keep */
  constructor(id, title, results, keep) {
    this.results = results;
    this.keep = keep;
    /** @type {Helper | null} */
    this.helper = null;
    /** @type {string | undefined} The scenario that the result is for. */
    this.text = undefined;
    this.controls = html("div", { class: "row controls" });
    this.result = html("div", { class: "result" });
    this.element = html("section", { id }, html("h2", {}, title), this.controls, this.result);
  }

  /**
   * Shows a result only beside the fight that it is for.
   * @param {string | undefined} text @param {(answer: any) => Child[]} show @returns {boolean} Whether it is another.
   */
  turnTo(text, show) {
    if (text === this.text && this.controls.hasChildNodes()) return false;
    this.text = text;
    this.stop();
    const known = this.results[this.element.id];
    if (known && known.text === text) fill(this.result, show(known.answer));
    return true;
  }

  stop() {
    this.helper?.end("stopped");
    this.helper = null;
    fill(this.result, []);
  }

  /** @param {object} request @param {(answer: any) => Child[]} show */
  async run(request, show) {
    this.stop();
    const [bar, note] = [html("progress"), html("span", {}, "Starting")];
    const helper = new Helper((text, share) => {
      note.textContent = text;
      if (share !== undefined) bar.value = share;
    });
    this.helper = helper;
    fill(this.result, [html("div", { class: "row" }, bar, note, html("button", { click: () => this.stop() }, "Stop"))]);
    const fault = (/** @type {Error} */ { message }) => [html("p", { class: "fault" }, message)];
    const text = this.text ?? "";
    const take = (/** @type {any} */ answer) => {
      this.results[this.element.id] = { text, answer };
      this.keep();
      return show(answer);
    };
    const shown = await helper.ask({ ...request, text }).then(take, fault);
    helper.end("done");
    if (this.helper === helper) fill(this.result, shown);
  }
}

export class OddsPanel extends Chore {
  /** @param {Results} results @param {() => void} keep */
  constructor(results, keep) {
    super("odds", "How deadly is it?", results, keep);
  }

  /** @param {Composed | null} composed */
  show(composed) {
    if (!this.turnTo(composed?.text, oddsTable)) return;
    const click = () => this.run({ do: "odds" }, oddsTable);
    fill(this.controls, [html("button", { disabled: !composed, click }, "Work out the odds")]);
  }
}

export class CardPanel extends Chore {
  /** @param {Results} results @param {() => void} keep */
  constructor(results, keep) {
    super("card", "Tactics card", results, keep);
  }

  /** @param {Composed | null} composed */
  show(composed) {
    const show = (/** @type {Card} */ card) => cardPage(card, composed?.name ?? "");
    if (!this.turnTo(composed?.text, show)) return;
    const sides = composed?.sides ?? ["monsters"];
    const request = { do: "card", side: sides.length - 1, effort: Object.values(EFFORTS)[0] };
    const click = () => this.run(request, show);
    fill(this.controls, [
      html("button", { disabled: !composed, click }, "Make"),
      dropdown("Effort", Object.keys(EFFORTS), 0, (at) => (request.effort = Object.values(EFFORTS)[at])),
      "for",
      dropdown("The card's side", sides, request.side, (at) => (request.side = at)),
    ]);
  }
}

/** @param {number} value @param {number[]} interval @param {(value: number) => string} [text] @returns {HTMLElement} */
function estimate(value, interval, text = percent) {
  return html("td", { class: "figure" }, text(value), html("small", {}, interval.map(text).join(" to ")));
}

/** @param {string[]} titles @param {HTMLElement[]} rows @returns {HTMLElement} */
function titled(titles, rows) {
  return html("table", {}, html("tr", {}, ...titles.map((it) => html("th", { scope: "col" }, it))), ...rows);
}

/** @param {{ plain: Odds, clever: Odds }} odds @returns {Child[]} */
function oddsTable({ plain, clever }) {
  const row = (/** @type {string} */ title, /** @type {(side: Odds["sides"][0]) => HTMLElement} */ cell) =>
    html("tr", {}, html("th", {}, title), cell(plain.sides[0]), cell(clever.sides[0]));
  const [{ name, units }, stalled] = [plain.sides[0], Math.max(plain.time_draws, clever.time_draws)];
  const rows = [
    row("Wins, with half the draws", (it) => estimate(it.score, it.interval)),
    row("Someone dies", (it) => estimate(it.any_death, it.any_death_interval)),
    row("All die", (it) => estimate(it.wiped_out, it.wiped_out_interval)),
    row("Deaths on average", (it) => estimate(it.mean_deaths, it.mean_deaths_interval, (mean) => mean.toFixed(2))),
    ...units.map((unit, at) =>
      row(`${unit.name} dies`, (it) => estimate(it.units[at].died, it.units[at].died_interval)),
    ),
  ];
  const method = `${plain.games.toLocaleString("en")} fights each, with 95% intervals, and ${name} played well.`;
  return [
    titled([`The chances of ${name}`, "Plain foes", "Clever foes"], rows),
    html("small", {}, `${method} Plain foes only strike and shoot. Clever foes use all that they have.`),
    stalled >= 0.05 &&
      html("p", { class: "fault" }, `${percent(stalled)} ran out of rounds. Can the sides reach each other?`),
  ];
}

/** @param {Card} card @param {string} name @returns {Child[]} */
function cardPage({ side, creatures, how_to_read, scores, file }, name) {
  const orders = creatures.map(({ name, rules }) =>
    html(
      "div",
      { class: "orders" },
      html("h3", {}, name),
      html("ol", {}, ...rules.map((rule) => html("li", {}, rule))),
    ),
  );
  const rows = scores.map(({ against, card, brute }) =>
    html("tr", {}, html("th", {}, against), ...[card, brute].map((it) => estimate(it.value, it.interval))),
  );
  return [
    html("p", {}, `For ${side}, in ${name}`),
    ...orders,
    html("small", {}, [how_to_read].flat().join(" ")),
    titled(["Its chance against a foe played by", "With the card", "With no tactics"], rows),
    html(
      "div",
      { class: "row controls" },
      html("button", { click: () => print() }, "Print"),
      html("button", { click: () => download(file, `${name} card`) }, "Save the card"),
    ),
  ];
}
