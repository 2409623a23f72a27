// The form's inputs.

import { html } from "./dom.js";

/**
 * @param {string} label @param {string} value @param {(text: string) => void} set
 * @param {import("./dom.js").Attributes} [more]
 * @returns {HTMLInputElement}
 */
export function textField(label, value, set, more) {
  const field = html("input", {
    type: "text",
    "aria-label": label,
    value,
    change: () => set(field.value.trim()),
    ...more,
  });
  return field;
}

/** @param {string} text @param {(file: File) => void} take @returns {HTMLElement} */
export function filePicker(text, take) {
  const change = () => {
    [...(input.files ?? [])].forEach(take);
    input.value = "";
  };
  const input = html("input", { type: "file", hidden: true, multiple: true, "aria-label": text, change });
  return html("span", {}, html("button", { click: () => input.click() }, `${text}…`), input);
}
