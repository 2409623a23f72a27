import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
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
  settled,
  square,
  swipe,
  TABLET,
  visit,
  write,
} from "./support.js";

test("a fight is played to its end by clicking, with a hint and an undo", async (context) => {
  await visit(await serve(context, hostile, "--agent", "brute", "--seed", "3"), async (page) => {
    await settled(page);
    const shown = async () => (await page.innerText("aside")) + (await page.innerText("#roster"));
    const before = await shown();
    assert.ok(before.includes(`What does ${HOSTILE} declare`));
    await click(page, "#hint");
    await click(page, "#advice td button");
    assert.notEqual(await shown(), before);
    await click(page, "#undo");
    assert.equal(await shown(), before);

    await click(page, ".option");
    await click(page, ".pick.square");
    await playOut(page);
    await click(page, "text=Start a new game");
    assert.ok(await page.isVisible("#question"));
  });
});

test("table mode takes drags and hit points, advises, and saves a scenario", async (context) => {
  await visit(await serve(context, hostile, "--seed", "3"), async (page) => {
    await settled(page);
    await click(page, "#mode-table");
    await drag(page, await square(page, 6, 0), await square(page, 1, 0));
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

const mage = write(
  "mage.toml",
  `rules = "bx"
initiative = "party"
map = ["............", "............", "............"]
[[side]]
name = "party"
unit = [
  { name = "mage", class = "magic-user", level = 5, hp = 30, at = [0, 1], spells = ["fire ball"] },
  { name = "guard", class = "fighter", level = 5, hp = 40, at = [[1, 0], [1, 2]] },
]
[[side]]
name = "foes"
unit = [{ like = "skeleton", hp = 30, at = [[10, 0], [10, 2]] }]
`,
);

async function atTheMages(context, use, words = [], device = {}) {
  const url = await serve(context, mage, "--agent", "brute:skill=0.75", "--seed", "1", ...words);
  await visit(url, (page) => settled(page).then(() => use(page)), device);
}

test("advice is drawn on the board, which stays in sight, and gives no bare square", async (context) => {
  for (const device of [{}, TABLET]) {
    const use = async (page) => {
      const before = await page.locator(".map").boundingBox();
      await click(page, ".ask:last-child");
      assert.deepEqual(await page.locator(".map").boundingBox(), before);
      assert.ok((await page.locator("#advice li").first().boundingBox()).y < page.viewportSize().height);
      const advice = await page.innerText("#advice");
      assert.match(advice, /It is the turn of foes, on the board as it stands/);
      assert.doesNotMatch(advice, /\[\d+,/);
      const named = new Set(await page.locator("#advice .spot").allTextContents());
      assert.deepEqual(new Set(await page.locator(".map .spot").allTextContents()), named);
      assert.ok(named.size > 0 && (await page.locator(".map .plan").count()) > 0);
    };
    await atTheMages(context, use, ["--table"], device);
  }
});

test("an area and those in it are shown before the spell is cast, and its use is then spent", async (context) => {
  await atTheMages(context, async (page) => {
    assert.match(await page.innerText("#roster"), /fire ball ×1/);
    await click(page, ".option >> text=fire ball");
    await click(page, "#end-turn");
    await page.locator(".pick").last().hover();
    await page.locator(".area rect").first().waitFor();
    await click(page, ".pick >> nth=-1");
    await page.locator("#aim").waitFor();
    assert.equal(await page.locator(".token.caught").count(), await page.locator("#aim .name").count());
    assert.match(await page.innerText("#aim"), /Foes in it/);
    assert.match(await page.innerText("#roster"), /fire ball ×1/);
    await click(page, "#aim button");
    assert.match(await page.innerText("#roster"), /fire ball ×0/);
  });
});

test("a click that follows typing counts, and hit points stay within the maximum", async (context) => {
  const use = async (page) => {
    const field = (name) => page.locator("#roster").getByLabel(name, { exact: true });
    await field("Hit points of mage").fill("7");
    await page.locator("#roster .tag", { hasText: "prone" }).first().click({ delay: 300 });
    await settled(page);
    await field("Hit points of guard 1").fill("20");
    await field("Hit points of guard 1: less").click({ delay: 300 });
    await settled(page);
    await field("Hit points of guard 2").fill("99");
    await page.keyboard.press("Enter");
    assert.match(await page.innerText("#notice"), /from 0 to 40/);
    const [one, two, three] = (await (await fetch(new URL("view", page.url()))).json()).position.units;
    assert.deepEqual([one.hp, one.conditions, two.hp, three.hp, three.max_hp], [7, ["prone"], 19, 40, 40]);
  };
  await atTheMages(context, use, ["--table"]);
});

test("the table and the game share one log, and the settings show the opponent's skill", async (context) => {
  await atTheMages(context, async (page) => {
    await click(page, "#end-turn");
    await click(page, ".pick.foe");
    const shown = () => Promise.all(["#log", "#clock", "#question"].map((it) => page.innerText(it)));
    const before = await shown();
    await click(page, "#mode-table");
    await click(page, "#mode-play");
    assert.deepEqual(await shown(), before);
    await page.click("#settings summary");
    assert.deepEqual([await page.getByLabel("Skill").inputValue(), await page.innerText("output")], ["75", "75%"]);
  });
});

test("a double click is one answer, and the keyboard keeps its place", async (context) => {
  await atTheMages(context, async (page) => {
    const [x, y] = await square(page, 10, 0);
    for (const clickCount of [1, 2]) {
      await page.mouse.move(x, y);
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await settled(page);
    }
    assert.match(await page.innerText("#question"), /guard 1/);
    await page.focus(".option");
    for (const next of [/guard 2/, /guard 1/]) {
      await page.keyboard.press("Enter");
      await settled(page);
      assert.match(await page.innerText("#question"), next);
    }
  });
});

test("the other side's turn can be taken a step at a time, and the advice played", async (context) => {
  await atTheMages(context, async (page) => {
    await page.getByLabel("Pause at each of their steps").check();
    await click(page, "#end-turn");
    assert.match(await page.innerText("#caption"), /Skeleton 1/);
    assert.doesNotMatch(await page.innerText("#log"), /Skeleton 2|Round 2/);
    assert.equal(await page.locator(".pick").count(), 0);
    await click(page, "#next");
    assert.match(await page.innerText("#caption"), /Skeleton 2/);
    await page.getByLabel("Pause at each of their steps").uncheck();
    while (await page.isVisible("#decision.behind")) await click(page, "#next");
    await click(page, "#hint");
    await click(page, "#follow");
    assert.match(await page.innerText("#clock"), /Round 3/);
  });
});

test("a finger drags a unit", async (context) => {
  const use = async (page) => {
    await swipe(page, await square(page, 0, 1), await square(page, 6, 2));
    assert.deepEqual((await (await fetch(new URL("view", page.url()))).json()).position.units[0].at, [6, 2]);
  };
  await atTheMages(context, use, ["--table"], TABLET);
});

test("a tablet has squares for a finger, a zoom and a ruler", async (context) => {
  const url = await serve(context, "river-battle", "--table");
  const use = async (page) => {
    await settled(page);
    const side = async () => (await square(page, 1, 0))[0] - (await square(page, 0, 0))[0];
    assert.ok((await side()) > 43.9);
    await page.tap("text=Fit");
    const fitted = await side();
    assert.ok(await page.locator(".window-on-map").evaluate((it) => it.scrollWidth <= it.clientWidth));
    await page.tap("text=Ruler");
    await swipe(page, await square(page, 1, 1), await square(page, 7, 4));
    assert.equal(await page.textContent(".ruler text"), "30 ft");
    await page.getByLabel("Zoom in").tap();
    assert.ok((await side()) > 1.2 * fitted);
  };
  await visit(url, use, TABLET);
});

test("a tabletop's map shows its picture, and a character can be marked as dying", async (context) => {
  const sides = `side = [{ unit = [{ class = "fighter", hp = 5, count = 2 }] }, { unit = ["orc"] }]`;
  const fight = write("pictured.toml", `rules = "shadowdark"\nmap = ${JSON.stringify(pictured)}\n${sides}`);
  await visit(await serve(context, fight, "--table"), async (page) => {
    await settled(page);
    assert.deepEqual(
      await page.locator(".map image").evaluate((it) => [it.width.baseVal.value, it.height.baseVal.value]),
      [6, 4],
    );
    await click(page, "#roster .tag >> text=dying");
    await click(page, '#roster [aria-label="Rounds that fighter 1 has to live: less"]');
    assert.match(await (await fetch(new URL("position.toml", page.url()))).text(), /"fighter 1" = .*dying = 2/);
  });
});
