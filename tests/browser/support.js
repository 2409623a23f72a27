// Runs the program, and opens its pages in headless Chromium. BELEAGUER and CHROMIUM say where the two are.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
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

/** Uses a page, and fails on any error in its console, any dialog, and any request to another place. */
export async function visit(url, use) {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    "request",
    (request) => /^(file:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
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
