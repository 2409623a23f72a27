// Times the engine in Chromium beside the program on one thread, and the npm package's keeping of its time.
// `just bench-web` builds what it needs. CHROMIUM says where the browser is.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const SITE = "target/web";
const PROGRAM = "target/release/beleaguer";
const FIGHTS = ["goblin-mob", "bx-cave", "shadowdark-cave", "dragon-lair", "river-battle"];
const [TURNS, GAMES, SIMULATIONS, ORDERS] = [3, 2000, 2000, 20];

/** @param {() => unknown} work @returns {Promise<number>} The least of its times, in milliseconds. */
async function best(work) {
  const times = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  return Math.min(...times);
}

const bytes = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(`${SITE}/${name}`)).length, 0);
console.log(`The page is ${(bytes / 1e6).toFixed(2)} MB, by gzip`);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();
await page.route("http://127.0.0.1/*", (route) => {
  const { pathname } = new URL(route.request().url());
  return route.fulfill(pathname === "/" ? { contentType: "text/html" } : { path: SITE + pathname });
});
await page.goto("http://127.0.0.1/");
await page.evaluate(`import("/engine.js").then(async (it) => {
  await it.default();
  Object.assign(globalThis, { beleaguerProgress() {}, workshop: it.Workshop.open(), engine: new it.Engine() });
})`);
/** @param {string} whom @param {object} request @returns {Promise<any>} */
const ask = (whom, request) => page.evaluate(`JSON.parse(${whom}.ask(${JSON.stringify(JSON.stringify(request))}))`);

console.log(
  "Fight, ms of the odds in the page, ms in the program, their ratio; the same for the search; ms of orders for 100",
);
for (const fight of FIGHTS) {
  const { text } = await ask("workshop", { do: "compose", scenario: fight, definitions: [] });
  const odds = [
    await best(() => ask("workshop", { do: "odds", text, games: GAMES })),
    await best(() =>
      execFileSync(PROGRAM, ["simulate", fight, "--games", `${GAMES}`, "--threads", "1"], { stdio: "pipe" }),
    ),
  ];
  await ask("engine", { do: "load", scenario: fight });
  const question = { do: "orders", side: 1, sims: SIMULATIONS };
  const requests = [{ do: "load", scenario: fight }, question].map((it) => JSON.stringify(it)).join("\n");
  const native = execFileSync("target/release/examples/timed", { input: requests, encoding: "utf8" });
  const search = [await best(() => ask("engine", question)), Number(native)];
  const timed = `(() => { const at = performance.now(); engine.ask('{"do":"orders","side":1}'); return performance.now() - at; })()`;
  const times = [];
  for (let turn = 0; turn < ORDERS; turn++) times.push(Number(await page.evaluate(timed)));
  const figures = [odds, search].map(
    ([ours, its]) => `${ours.toFixed(0)}, ${its.toFixed(0)}, ${(ours / its).toFixed(2)}`,
  );
  console.log(`${fight}: ${figures.join("; ")}; ${Math.min(...times).toFixed(0)} to ${Math.max(...times).toFixed(0)}`);
}
await browser.close();
