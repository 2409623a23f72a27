// What the user's hands are doing, so that drawing the page anew loses no click and no focus.

let lifted = Promise.resolve();

document.addEventListener(
  "pointerdown",
  () => {
    const over = new AbortController();
    // The click comes after the pointer is up, and so must be waited for too.
    lifted = new Promise((resume) => over.signal.addEventListener("abort", () => setTimeout(resume)));
    for (const end of ["pointerup", "pointercancel", "contextmenu", "change", "blur"]) {
      window.addEventListener(end, (event) => isEnd(event) && over.abort(), { signal: over.signal });
    }
  },
  { capture: true },
);

/** A list that drops down keeps its `pointerup` to itself. @param {Event} event @returns {boolean} */
function isEnd({ type, target }) {
  return type !== "change" || target instanceof HTMLSelectElement;
}

// The second click of two, or a key that is held, would answer a question that the user has not seen.
document.addEventListener("click", (event) => event.detail > 1 && isForOnce(event) && event.stopPropagation(), {
  capture: true,
});
document.addEventListener(
  "keydown",
  (event) => {
    if (!event.repeat || event.key !== "Enter" || !isForOnce(event)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** @param {Event} event @returns {boolean} */
function isForOnce({ target }) {
  return target instanceof Element && target.closest("[data-once]") !== null;
}

/** @returns {Promise<void>} Once no button is being pressed, and no unit dragged. */
export async function handsOff() {
  for (let awaited; awaited !== lifted;) await (awaited = lifted);
}

let jobs = 0;

/** The page is busy until the last of all such work is done. @param {Promise<void>} work @returns {Promise<void>} */
export function busyWith(work) {
  document.body.ariaBusy = String(++jobs > 0);
  return work.finally(() => (document.body.ariaBusy = String(--jobs > 0)));
}

/** @param {Element} element @returns {string} */
function keyOf(element) {
  const place = element.parentElement?.closest("[id]")?.id;
  return `${place}: ${element.getAttribute("data-key") ?? element.ariaLabel ?? element.textContent}`;
}

/**
 * If drawing takes away what had the focus, its like gets it, or else the first thing that `fallback` selects.
 * @param {() => void} draw @param {string} [fallback]
 */
export function keepingFocus(draw, fallback) {
  const focused = document.activeElement ?? document.body;
  const key = focused === document.body ? null : keyOf(focused);
  draw();
  if (key === null || (focused.isConnected && !focused.matches(":disabled"))) return;
  const all = [...document.querySelectorAll(":is(button, input, select):enabled, [tabindex]")];
  const heir = all.find((it) => keyOf(it) === key) ?? (fallback && document.querySelector(fallback));
  if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
  if (heir instanceof HTMLInputElement && heir.type === "text") heir.select();
}
