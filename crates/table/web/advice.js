// A hint, or advice for a whole side.

import { byId, fill, html, page, percent } from "./dom.js";

/**
 * @param {Counsel} counsel
 * @param {(id: number) => void} [take] For a hint, whose options can be played.
 * @returns {Marks["arrows"]} The moves that it advises.
 */
export function showAdvice({ advice, verdict, ids }, take) {
  const unbroken = (/** @type {string} */ text) => text.replace(/(\[\d+,) /g, "$1\u00a0");
  const list = (/** @type {string[]} */ texts) => html("ul", {}, ...texts.map((it) => html("li", {}, unbroken(it))));
  const rows = advice.options.map(({ words, score, interval }, at) =>
    html(
      "tr",
      {},
      html("td", {}, unbroken(words)),
      html(
        "td",
        { class: "figure" },
        percent(score),
        html("small", {}, advice.exact ? "exact" : interval.map(percent).join(" to ")),
      ),
      take && html("td", {}, html("button", { click: () => take(ids[at]) }, "Do it")),
    ),
  );
  const countsLives = advice.options.some(({ score, wins }) => Math.abs(score - wins) > 1e-9);
  const legend = `The chance of winning after each${countsLives ? ", blended with that of staying alive" : ""}.`;
  const options = [
    html("table", {}, ...rows),
    html("small", {}, `${legend} ${verdict}`),
    advice.avoid !== null && html("p", {}, unbroken(advice.avoid)),
  ];
  const round = [html("h3", {}, "The whole round, if the dice fall as usual"), list(advice.round.map((it) => it.text))];
  const panel = fill(byId("advice"), [
    html("h2", {}, take ? "Hint" : "Advice"),
    ...(take ? [...options, ...round] : [...round, html("h3", {}, advice.question), ...options]),
    advice.assumed.length > 0 &&
      html(
        "details",
        { open: !take && advice.assumed.length <= 3 },
        html("summary", {}, "Taken for granted"),
        list(advice.assumed),
      ),
  ]);
  panel.hidden = false;
  panel.scrollIntoView({ block: "nearest" });
  return advice.round.flatMap(({ unit, to }) =>
    to ? [{ unit: page.fight.units.findIndex((it) => it.name === unit), to }] : [],
  );
}
