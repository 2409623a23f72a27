import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { folder, HOSTILE, hostile, run, visit } from "./support.js";

const url = (...path) => pathToFileURL(join(folder, ...path)).href;

test("the report links to a replay, which steps and plays to the game's end", async () => {
  run("tournament", hostile, "--agent", `${HOSTILE}=greedy`, "--agent", "=1+1=brute", "--games", "20", "--out", "run");
  await visit(url("run", "report.html"), async (page) => {
    assert.ok((await page.innerText("#standings")).includes(HOSTILE));
    await page.click("#games a");
    await page.waitForURL(/replays/);
    const steps = Number((await page.innerText("#count")).split(" of ")[1]);
    assert.ok(steps > 3);
    await page.click("#next");
    await page.keyboard.press("ArrowRight");
    await page.click("#back");
    assert.equal(await page.innerText("#count"), `2 of ${steps}`);
    await page.click("#play");
    await page.getByText(`4 of ${steps}`, { exact: true }).waitFor();
    await page.click("#last");
    assert.match(await page.innerText("#log .current"), /Won by/);
    assert.match(
      await page.innerText("#log"),
      /Attack: 1d20.* shows \d+ \+\d+ attack bonus.* against ascending AC \d+/,
    );
    assert.ok((await page.innerText("#roster")).includes(HOSTILE));
    assert.match(await page.innerText("#chances"), /100%/);
    await page.click("#report");
    await page.waitForURL(/report.html/);
    assert.match(await page.innerText("#standings"), /in the order of their luck-adjusted ratings.*won every game/);
  });
  const plots = readdirSync(join(folder, "run", "plots")).filter((name) => name.endsWith(".svg"));
  assert.ok(plots.length > 3);
  plots.forEach((name) =>
    assert.doesNotMatch(readFileSync(join(folder, "run", "plots", name), "utf8"), /<script|<img/),
  );
  assert.doesNotMatch(readFileSync(join(folder, "run", "usage.csv"), "utf8"), /(^|,)"?=/m);
});

test("a card's page shows its rules", async () => {
  run(
    "card",
    hostile,
    "--side",
    "1",
    "--effort",
    "0.05",
    "--games",
    "20",
    "--teacher-games",
    "0",
    "--out",
    "card.toml",
  );
  await visit(url("card.html"), async (page) => {
    assert.equal(await page.innerText("section h2"), HOSTILE);
    assert.match(await page.innerText("section li:last-child"), /^(Otherwise|Always): walk/);
  });
});
