// The engine, on a thread of its own.

import init, { Workshop } from "./engine.js";

Object.assign(globalThis, {
  beleaguerProgress: (/** @type {string} */ note, /** @type {number | undefined} */ share) =>
    postMessage({ note, share }),
});
const opened = init().then(() => Workshop.open());

onmessage = async (/** @type {MessageEvent<Job>} */ { data }) => {
  try {
    const workshop = await opened;
    const answer = data.method === "ask" ? workshop.ask(data.request) : workshop[data.method](data.bytes, data.name);
    postMessage({ answer });
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const isFault = error instanceof WebAssembly.RuntimeError;
    postMessage({
      error: isFault ? `the engine has a fault (${message}). Reload the page: the fight is kept` : message,
    });
  }
};
