// The engine's three requests, as methods. index.d.ts documents them.

import { Engine as Inner } from "./engine.js";

export class Engine {
  /** @type {Inner | null} */
  #inner = new Inner();

  /** @param {object} request @returns {any} */
  #ask(request) {
    if (!this.#inner) throw new Error("this engine has been freed");
    // JSON would make null of these, which stands for the default.
    const finite = (/** @type {string} */ key, /** @type {unknown} */ value) => {
      if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`\`${key}\` cannot be ${value}`);
      return value;
    };
    return JSON.parse(this.#inner.ask(JSON.stringify(request, finite)));
  }

  /** @param {string | object} scenario */
  load(scenario) {
    return this.#ask({ do: "load", scenario });
  }

  /** @param {object} now */
  set(now) {
    return this.#ask({ do: "set", now });
  }

  /** @param {object} question */
  orders(question) {
    return this.#ask({ ...question, do: "orders" });
  }

  free() {
    this.#inner?.free();
    this.#inner = null;
  }
}
