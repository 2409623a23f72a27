// The npm package, which `just web` builds, as it is installed in someone else's project.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { folder, run, serveFiles, visit, write } from "./support.js";

const inFolder = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

write("package.json", '{ "type": "module" }');
const [{ filename, version }] = JSON.parse(inFolder("npm", "pack", "--json", resolve("target/npm")));
inFolder("npm", "install", "--offline", "--no-audit", `./${filename}`);

test("its example runs, and passes the type checker", () => {
  assert.equal(run("--version").trim(), `beleaguer ${version}`);
  copyFileSync("crates/web/npm/examples/orders.js", join(folder, "orders.js"));
  assert.equal(inFolder("node", "orders.js").match(/^Orc \d .*\.$/gm).length, 3);
  write("wrong.js", readFileSync(join(folder, "orders.js"), "utf8").replace("skill: 0.9", 'skill: "high"'));
  const check = (name) =>
    inFolder(resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--checkJs", "--module", "nodenext", name);
  check("orders.js");
  assert.throws(
    () => check("wrong.js"),
    ({ stdout }) => stdout.includes("not assignable to type 'number'"),
  );
});

test("bad input throws, and the engine goes on", async () => {
  const { Engine } = await import(write("entry.js", 'export * from "beleaguer";'));
  const engine = new Engine();
  assert.throws(() => engine.orders({ side: 0 }), /no fight has been loaded/);
  engine.load("goblin-mob");
  const before = engine.orders({ side: 1, sims: 20 });
  assert.throws(() => engine.load(), /scenario/);
  assert.throws(() => engine.load({ rules: "bx", map: "no-such-file.txt", side: [] }), /no-such-file/);
  assert.throws(() => engine.set({ unit: { fighter: { hp: NaN } } }), /`hp` cannot be NaN/);
  assert.throws(() => engine.orders({ side: 1, skill: 2 }), /from 0 to 1/);
  assert.deepEqual(engine.orders({ side: 1, sims: 20 }), before);
  engine.free();
  assert.throws(() => engine.load("goblin-mob"), /has been freed/);
});

test("it runs in a browser", async (context) => {
  const script = `import { Engine } from "./node_modules/beleaguer/browser.js";
    const engine = new Engine();
    engine.load("goblin-mob");
    document.body.append(engine.orders({ side: "goblins", ms: 10 }).orders[0].text);`;
  write("index.html", `<link rel="icon" href="data:,"><body><script type="module">${script}</script>`);
  await visit(await serveFiles(context, folder), (page) => page.getByText(/^Goblin \d/).waitFor());
});
