import init from "./engine.js";

await init();

export { Engine } from "./wrapper.js";
