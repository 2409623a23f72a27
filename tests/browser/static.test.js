// The static page, which `just web` builds.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import {
  click,
  drag,
  folder,
  HOSTILE,
  hostile,
  pictured,
  playOut,
  run,
  serve,
  serveFiles,
  settled,
  square,
  visit,
  write,
} from "./support.js";

const SITE = "target/web";
const BLOCK = `Crag Beast
AC 4 [15], HD 5+1* (23hp), Att 2 × claw (1d4), 1 × sting (1d6 + poison), THAC0 14 [+5],
MV 120’ (40’), SV D10 W11 P12 B13 S14 (5), ML 9, AL Neutral, XP 400
Poison: Causes death (save versus poison).
Stench: Horses will not come near it.`;

async function onThePage(context, use) {
  await visit(await serveFiles(context, SITE), (page) => settled(page).then(() => use(page)));
}

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
  await settled(page);
}

async function saved(page, selector, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  await download.saveAs(join(folder, name));
  return join(folder, name);
}

async function board(page) {
  await page.locator("#question").waitFor();
  return Promise.all(["#clock", "#question", "#roster"].map((it) => page.innerText(it)));
}

test("the page is at most 3 MB compressed", () => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  const bytes = sizes.reduce((sum, size) => sum + size);
  assert.ok(bytes <= 3e6, `${bytes} bytes`);
});

test("a pasted block gets the program's odds, a card, and the program's game", async (context) => {
  await onThePage(context, async (page) => {
    await page.getByLabel("Stat blocks for monsters").fill(BLOCK);
    await page.click("#side-1 >> text=Add what is pasted");
    await page.getByText("Not played: stench").first().waitFor();
    await type(page, "Add to monsters", "Goblin");
    await type(page, "Number of goblin", "3");
    await type(page, "Level of fighter", "3");
    const fight = await saved(page, "#setup .save", "pasted.toml");

    await page.click("text=Work out the odds");
    await page.locator("#odds progress").waitFor();
    await page.locator("#odds table").waitFor();
    const { plain, clever } = JSON.parse(run("simulate", fight, "--json")).against;
    const deaths = await page.locator("#odds tr", { hasText: "Deaths on average" }).innerText();
    for (const { mean_deaths, mean_deaths_interval } of [plain.sides[0], clever.sides[0]]) {
      const figures = [mean_deaths, ...mean_deaths_interval].map((it) => it.toFixed(2));
      assert.match(deaths, new RegExp(`${figures[0]}\\s*${figures[1]} to ${figures[2]}`));
    }

    await page.getByLabel("Effort").selectOption("a quick card");
    await page.click("#card >> text=Make");
    await page.locator("#card table").waitFor({ timeout: 120_000 });
    assert.deepEqual((await page.locator("#card h3").allInnerTexts()).sort(), ["crag beast", "goblin"]);
    const card = await saved(page, "text=Save the card", "pasted-card.toml");
    assert.match(run("simulate", fight, "--agent", "brute", "--agent", `card:${card}`, "--games", "10"), /Score/);

    const measures = await page.locator(".result").allInnerTexts();
    await page.reload();
    await settled(page);
    assert.deepEqual(await page.locator(".result").allInnerTexts(), measures);

    await page.getByLabel("Seed").fill("11");
    await page.click("#start-game");
    await page.locator("#question").waitFor();
    await settled(page);
    await playOut(page);
    const log = await page.innerText("#log");
    assert.match(log, /Crag beast/);
    await visit(await serve(context, fight, "--seed", "11"), async (served) => {
      await settled(served);
      await playOut(served);
      assert.equal(await served.innerText("#log"), log);
    });
  });
});

test("a game outlasts a reload, and is shared by a link or a file without the loss of another", async (context) => {
  await onThePage(context, async (page) => {
    await type(page, "The fight's name", "First");
    await page.getByLabel("Ready-made fights").selectOption("orc-doorway");
    await page.locator("#writing").waitFor();
    await page.click("#start-game");
    await page.locator("#end-turn").waitFor();
    await click(page, "#end-turn");
    await click(page, ".option");
    const [before, log] = [await board(page), await page.innerText("#log")];
    await page.reload();
    await page.locator("#question").waitFor();
    assert.deepEqual([await board(page), await page.innerText("#log")], [before, log]);

    await page.click("#fight .share");
    const link = await page.inputValue("#link");
    const file = await saved(page, "#fight .save", "shared.toml");
    for (const url of [link, await serve(context, file)]) {
      await visit(url, async (other) => assert.deepEqual(await board(other), before));
    }
    await visit(link.slice(0, -20), (other) => other.getByText("has been cut short").waitFor());

    await click(page, "#set-up");
    await page
      .getByLabel("Open a fight's file")
      .setInputFiles(write("wide.toml", Buffer.from(`\ufeff${readFileSync(file)}`, "utf16le")));
    assert.deepEqual(await board(page), before);
    await click(page, "#set-up");
    await page.click("text=Your other fights (2)");
    await page.click("#library >> text=First");
    await page.getByText("Add someone to monsters").waitFor();
    assert.equal(await page.getByLabel("The fight's name").inputValue(), "First");
  });
});

test("a map is opened and drawn on, units are placed, and advice is given on it", async (context) => {
  await onThePage(context, async (page) => {
    await type(page, "Add to monsters", "orc");
    await page.getByLabel("Open a tabletop's map").setInputFiles(pictured);
    await page.locator(".map image").waitFor({ state: "attached" });
    await click(page, "#map-tools >> text=wall");
    await drag(page, await square(page, 3, 0), await square(page, 3, 1));
    await click(page, "text=move units");
    const { x, y, width } = await page.locator('[data-unit="4"] .body').boundingBox();
    await drag(page, [x + width / 2, y + width / 2], await square(page, 4, 3));
    await drag(page, await square(page, 4, 3), await square(page, 3, 0));
    assert.match(await page.innerText("#message"), /Not done.*orc/);
    const text = readFileSync(await saved(page, "#setup .save", "drawn.toml"), "utf8");
    assert.match(text, /\.\.\.#\.\.\W+\.\.\.#\.\./);
    assert.match(text, /\[4, 3\]/);

    await page.click("#start-table");
    await click(page, ".ask:last-child");
    assert.match(await page.innerText("#advice"), /Orc/);
    assert.equal(await page.locator("#fight .map image").count(), 1);
  });
});

test("head counts and either kind of armour class are read, and neither Back nor a new game loses the old", async (context) => {
  await onThePage(context, async (page) => {
    const figures = "AC 7, HD 1, hp 4, MV 120' (40'), #AT 1, D 1-4, Save F1, ML 8";
    await page
      .getByLabel("Stat blocks for monsters")
      .fill(`Cultists (4): ${figures}\n\nInside are two guards (${figures}).`);
    await page.click("#side-1 >> text=Add what is pasted");
    const field = (label) => page.getByLabel(label, { exact: true }).inputValue();
    assert.deepEqual([await field("Number of cultists"), await field("Number of guards")], ["4", "2"]);
    await type(page, "AC of fighter", "2");
    await type(page, "AC of cleric", "17");
    assert.deepEqual([await field("AC of fighter"), await field("AC of cleric")], ["2 [17]", "2 [17]"]);

    await page.click("#start-table");
    await click(page, '#roster [aria-label="Hit points of cultists 1: less"]');
    await page.goBack();
    await page.locator("#resume").waitFor();
    await page.goForward();
    await page.locator("#undo:enabled").waitFor();
    await click(page, "#set-up");
    await page.click("#start-table");
    assert.equal(await field("Hit points of cultists 1"), "4");
    await click(page, "#set-up");
    await page.click("text=Your other fights (1)");
    await page.click("text=My fight, an earlier game");
    assert.equal(
      await page.locator("#roster").getByLabel("Hit points of cultists 1", { exact: true }).inputValue(),
      "3",
    );
  });
});

test("bad input is named, and kept for mending", async (context) => {
  await onThePage(context, async (page) => {
    await type(page, "Add to monsters", "balrog");
    await page.getByText("These rules have no balrog").waitFor();
    await page.getByLabel("Stat blocks for monsters").fill("Some notes about the weather.");
    await page.click("#side-1 >> text=Add what is pasted");
    await page.locator("#side-1 .fault", { hasText: "the pasted text" }).waitFor();
    assert.equal(await page.getByLabel("Stat blocks for monsters").inputValue(), "Some notes about the weather.");
    await type(page, "Add to monsters", "orc");
    await type(page, "hp of orc", "many");
    assert.match(await page.innerText("#fault"), /many/);
    await page.reload();
    await settled(page);
    assert.equal(await page.getByLabel("hp of orc").inputValue(), "many");

    const threaded = write("threaded.toml", `${readFileSync(hostile)}[play]\nopponent = "mcts:threads=2"`);
    await page.getByLabel("Open a fight's file").setInputFiles(threaded);
    await page.getByText(`What does ${HOSTILE} declare`).waitFor();
    await click(page, "#end-turn");
    assert.equal(await page.innerText("#notice"), "");
  });
});
