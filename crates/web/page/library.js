// The way to another fight: a new one, a ready-made one, a file, or one that this browser keeps.

import { dropdown, html } from "./dom.js";
import { filePicker } from "./fields.js";
import { forget } from "./store.js";

/**
 * @param {Kept[]} others @param {string[]} bundled
 * @param {{ blank: () => void, ready: (name: string) => void, file: (file: File) => void }} open
 * @returns {HTMLElement}
 */
export function library(others, bundled, open) {
  const entry = (/** @type {Kept} */ { id, name, changed, is_on_board }) => {
    const remove = html(
      "button",
      { "aria-label": `Delete ${name}`, "data-once": "", click: () => confirm() },
      "Delete",
    );
    const confirm = async () => {
      if (remove.textContent === "Delete") return void (remove.textContent = "Delete for good?");
      await forget(id);
      row.remove();
    };
    const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const link = html("a", { href: `#${id}${is_on_board ? "/board" : ""}` }, name);
    const row = html(
      "tr",
      {},
      html("td", {}, link),
      html("td", { class: "figure" }, when),
      html("td", { class: "figure" }, remove),
    );
    return row;
  };
  return html(
    "section",
    { id: "library" },
    html(
      "div",
      { class: "row" },
      html("button", { id: "new", "data-once": "", click: open.blank }, "New fight"),
      dropdown("Ready-made fights", ["A ready-made fight…", ...bundled], 0, (at) => at && open.ready(bundled[at - 1])),
      filePicker("Open a fight's file", open.file),
    ),
    others.length > 0 &&
      html(
        "details",
        {},
        html("summary", {}, `Your other fights (${others.length})`),
        html("table", {}, ...others.map(entry)),
      ),
  );
}
