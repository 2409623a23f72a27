// A hint, or advice for a whole side.

import { byId, fill, html, percent } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** Gives each square that the advice speaks of a letter, which the board shows too. */
class Spots {
  /** @type {Spot[]} */
  all = [];

  /** @param {string} text @returns {Child[]} */
  named(text) {
    return text
      .replaceAll("`", "")
      .split(/(\[\d+, \d+\])/)
      .map((part, at) => (at % 2 ? this.badge(part) : part));
  }

  /** @param {string} square @returns {HTMLElement} */
  badge(square) {
    const at = /** @type {Square} */ (square.match(/\d+/g)?.map(Number));
    let known = this.all.find((it) => String(it.at) === String(at));
    if (!known) {
      const [lap, letter] = [Math.floor(this.all.length / 26), String.fromCharCode(65 + (this.all.length % 26))];
      this.all.push((known = { at, name: letter + (lap ? lap + 1 : "") }));
    }
    return html("b", { class: "spot", title: `Column ${at[0]}, row ${at[1]}` }, known.name);
  }

  /** @param {string[]} texts @returns {HTMLElement} */
  list(texts) {
    return html("ul", {}, ...texts.map((it) => html("li", {}, ...this.named(it))));
  }
}

/** @param {Counsel} counsel @param {View} view @param {Desk} desk @returns {Plan} What the board should show of it. */
export function showAdvice({ advice, verdict, counts_lives, ids }, { at_table }, desk) {
  const spots = new Spots();
  const round = spots.list(advice.round.map((it) => it.text));
  const option = (
    /** @type {Counsel["advice"]["options"][0]} */ { words, score, interval },
    /** @type {number} */ at,
  ) =>
    html(
      "tr",
      {},
      html("td", {}, ...spots.named(words)),
      html(
        "td",
        { class: "figure" },
        percent(score),
        html("small", {}, advice.exact ? "exact" : interval.map(percent).join(" to ")),
      ),
      !at_table && html("td", {}, html("button", { click: () => desk.answer({ do: "act", id: ids[at] }) }, "Do it")),
    );
  const meaning = `The chance of winning after each${counts_lives ? ", blended with that of staying alive" : ""}.`;
  const follow = html(
    "button",
    { id: "follow", class: "primary", click: () => desk.answer({ do: "follow" }) },
    at_table ? "Make these moves" : "Play the advice",
  );
  const close = html("button", { "aria-label": "Close the advice", click: () => desk.advised(undefined) }, "×");
  fill(byId("advice"), [
    html("h2", {}, at_table ? "Advice" : "Hint", (!at_table || advice.round.some((it) => it.to)) && follow, close),
    html("h3", {}, "The whole round, if the dice fall as usual"),
    round,
    ...(advice.assumed.length > 0 ? [html("h3", {}, "Taken for granted"), spots.list(advice.assumed)] : []),
    html("h3", {}, advice.question),
    html("table", {}, ...advice.options.map(option)),
    html("small", {}, `${meaning} ${verdict}`),
    advice.avoid !== null && html("p", {}, ...spots.named(advice.avoid)),
  ]);
  return { errands: advice.round, spots: spots.all };
}
