// Runs the program, and opens its pages in headless Chromium. BELEAGUER and CHROMIUM say where the two are.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const program = resolve(process.env.BELEAGUER ?? "target/debug/beleaguer");
const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });

export const folder = mkdtempSync(join(tmpdir(), "beleaguer-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const HOSTILE = "<script>alert(1)</script>";

/** A small fight in which every name is one that a careless page would run. */
export const hostile = join(folder, "hostile.toml");
writeFileSync(
  hostile,
  `rules = "combined"
name = "</title><img src=x onerror=alert(2)>"
description = "<!--<script>"
map = ["a.....b", "...#...", "......c"]
[[side]]
name = "=1+1"
unit = [{ name = "${HOSTILE}", class = "fighter", level = 4, hp = 20, at = "a", attacks = [{ name = "${HOSTILE}", damage = "1d8" }] }]
[[side]]
name = "</script><b>mob"
unit = [{ name = "=1+1", like = "goblin", hp = 4, at = "b" }, { like = "goblin", hp = 4, at = "c" }]
`,
);

export function run(...words) {
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/** Starts `play` for the length of a test, and gives its address. */
export async function serve(test, ...words) {
  const server = spawn(program, ["play", ...words], { stdio: ["ignore", "pipe", "ignore"] });
  test.after(() => server.kill());
  return String(await once(server.stdout, "data")).trim();
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** Serves a folder's files, and nothing else, under a path of their own for the length of a test. */
export async function serveFiles(test, root) {
  const server = createServer(({ url }, response) => {
    const file = join(root, url.replace(/^\/site/, "").replace(/\/$/, "/index.html"));
    if (!url.startsWith("/site/") || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/site/`;
}

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };

/** Uses a page, and fails on any error in its console, any dialog, and any request to another place. */
export async function visit(url, use, device = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", viewport: { width: 1440, height: 900 }, ...device });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page
    .context()
    .on(
      "request",
      (request) => /^(file:|data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(faults, []);
}

/** Waits until the table has answered. */
export function settled(page) {
  return page.locator("body[aria-busy=false]").waitFor();
}

export async function click(page, selector) {
  await page.locator(selector).first().click();
  await settled(page);
}

/** Goes for the first foe, or else takes the first choice, until the game is over. */
export async function playOut(page) {
  for (let decision = 0; decision < 400 && !(await page.isVisible("#result")); decision++) {
    await click(page, (await page.locator(".pick.foe, .pick.unit").count()) ? ".pick.foe, .pick.unit" : ".option");
  }
  assert.match(await page.innerText("#log"), /Won by|A draw/);
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

/** With a finger, which a browser may take for scrolling. */
export async function swipe(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  for (let step = 0; step <= 8; step++) {
    const [x, y] = from.map((start, axis) => start + ((to[axis] - start) * step) / 8);
    await screen.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await settled(page);
}

/** The middle of a square of the map that is on show, in the window's pixels. */
export function square(page, column, row) {
  return page.locator(".map:visible").evaluate(
    (map, at) => {
      const { x, y } = new DOMPoint(...at).matrixTransform(map.getScreenCTM());
      return [x, y];
    },
    [column + 0.5, row + 0.5],
  );
}

/** A tabletop's map of 6 by 4 squares, with a picture of one pixel. */
export const pictured = write(
  "room.dd2vtt",
  JSON.stringify({
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 6, y: 4 }, pixels_per_grid: 1 },
    line_of_sight: [],
    portals: [],
    image: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==",
  }),
);
