// Building elements. Texts go in only as text nodes, so no name is ever read as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** The fight that is on show. `layOut` fills it in. */
export const page = /** @type {Briefing} */ ({});

/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children @returns {E}
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return fill(element, children);
}

/**
 * @template {Element} E
 * @param {E} element @param {Child[]} children @returns {E}
 */
export function fill(element, children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * A function among the attributes listens for the event of its name.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children @returns {HTMLElementTagNameMap[T]}
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children @returns {SVGElement} */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {number} share @returns {string} */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @param {string} title @param {string} id @param {Child[]} children @returns {HTMLElement} */
export function section(title, id, ...children) {
  return html("section", { id }, html("h2", {}, title), ...children);
}

/** @param {string} text @param {boolean} checked @param {(checked: boolean) => void} set @returns {HTMLElement} */
export function checkbox(text, checked, set) {
  const box = html("input", { type: "checkbox", "data-key": text, checked, change: () => set(box.checked) });
  return html("label", {}, box, text);
}

/**
 * @param {string} label @param {string[]} texts @param {number} chosen @param {(chosen: number) => void} set
 * @returns {HTMLSelectElement}
 */
export function dropdown(label, texts, chosen, set) {
  const options = texts.map((text, at) => html("option", { selected: at === chosen }, text));
  const select = html("select", { "aria-label": label, change: () => set(select.selectedIndex) }, ...options);
  return select;
}
