import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { folder, HOSTILE, hostile, run, serve, settled, visit } from "./support.js";

async function click(page, selector) {
  await page.locator(selector).first().click();
  await settled(page);
}

test("a fight is played to its end by clicking, with a hint and an undo", async (context) => {
  await visit(await serve(context, hostile, "--agent", "brute", "--seed", "3"), async (page) => {
    await settled(page);
    const before = await page.innerText("main");
    assert.ok(before.includes(`What does ${HOSTILE} declare`));
    await click(page, "#hint");
    await click(page, "#advice button");
    assert.notEqual(await page.innerText("main"), before);
    await click(page, "#undo");
    assert.equal(await page.innerText("main"), before);

    const clicked = new Set();
    for (let decision = 0; decision < 300 && !(await page.isVisible("#result")); decision++) {
      const choices = [".pick.unit", ...(clicked.has(".pick.square") ? [] : [".pick.square"]), ".option"];
      const counts = await Promise.all(choices.map((selector) => page.locator(selector).count()));
      const choice = choices[counts.findIndex((count) => count > 0)];
      clicked.add(choice);
      await click(page, choice);
    }
    assert.equal(clicked.size, 3);
    assert.match(await page.innerText("#log"), /Won by/);
    await click(page, "text=Start a new game");
    assert.ok(await page.isVisible("#question"));
  });
});

test("table mode takes drags and hit points, advises, and saves a scenario", async (context) => {
  await visit(await serve(context, hostile, "--seed", "3"), async (page) => {
    await settled(page);
    await click(page, "#mode-table");
    const [hero, goblin] = await Promise.all(
      [0, 1].map((unit) => page.locator(`[data-unit="${unit}"] .body`).boundingBox()),
    );
    const square = (goblin.x - hero.x) / 6;
    await page.mouse.move(goblin.x + goblin.width / 2, goblin.y + goblin.height / 2);
    await page.mouse.down();
    await page.mouse.move(hero.x + hero.width / 2 + square, hero.y + hero.height / 2, { steps: 4 });
    await page.mouse.up();
    await settled(page);
    await click(page, '[data-unit="0"]');
    const hp = page.locator("#selected").getByLabel(`Hit points of ${HOSTILE}`, { exact: true });
    await hp.fill("abc");
    await hp.press("Enter");
    assert.match(await page.innerText("#notice"), /must be a whole number/);
    assert.equal(await hp.inputValue(), "20");
    await hp.fill("1");
    await hp.press("Enter");
    await settled(page);
    await click(page, ".ask:last-child");
    const advice = await page.innerText("#advice");
    assert.ok(advice.includes("=1+1") && advice.includes(HOSTILE) && /\d+%/.test(advice), advice);

    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    await download.saveAs(join(folder, "saved.toml"));
    assert.match(await (await fetch(new URL("position.toml", page.url()))).text(), /"=1\+1" = \{ at = \[1, 0\]/);
    const [best] = JSON.parse(run("advise", "saved.toml", "--ms", "200", "--json")).options;
    assert.ok(best.score > 0.4, "two goblins have a fair chance against a hero at 1 hit point");
  });
});
