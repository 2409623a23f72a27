// A whole number that can be typed or nudged.

import { html } from "./dom.js";

/**
 * @param {string} name @param {number} value @param {number} min @param {number} max
 * @param {(value: number) => void} set
 * @returns {HTMLElement}
 */
export function counter(name, value, min, max, set) {
  // The page may not yet have been drawn anew since the last change, so it keeps count itself.
  const take = (/** @type {number} */ wanted) => {
    const isAllowed = wanted >= min && wanted <= max;
    if (isAllowed) set((value = wanted));
    field.value = String(value);
    return isAllowed;
  };
  const change = () => {
    if (take(/^\s*\d+\s*$/.test(field.value) ? Number(field.value) : NaN)) return;
    const detail = `${name} must be a whole number from ${min} to ${max}`;
    field.dispatchEvent(new CustomEvent("refusal", { bubbles: true, detail }));
  };
  const field = html("input", { type: "text", "aria-label": name, inputmode: "numeric", value, change });
  return html(
    "span",
    { class: "counter" },
    html("button", { "aria-label": `${name}: less`, click: () => take(value - 1) }, "−"),
    field,
    html("button", { "aria-label": `${name}: more`, click: () => take(value + 1) }, "+"),
  );
}
