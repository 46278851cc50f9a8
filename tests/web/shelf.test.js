import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { fragmentOf, summary } from "./site.js";
import { PHONE, Visitor, browserWhere, newBrowser } from "./visitor.js";
import { until } from "./waiting.js";

const SAVES = join(import.meta.dirname, "../saves");

/** @type {(visitor: Visitor, count: number) => Promise<unknown>} */
const awaitRuns = (visitor, count) => until(`${count} runs`, async () => (await visitor.kept()).length === count);

test("two tabs keep their own runs, a link replaces neither, and the browser is asked to keep them", async () => {
  const context = await browserWhere(() => {
    const persist = async () => Reflect.set(window, "wasAsked", true);
    // A blank page has no storage.
    Object.assign(navigator.storage ?? {}, { persist });
  });
  const tabs = [];
  for (const count of [1, 2]) {
    const tab = await Visitor.arrive(context);
    await tab.click("Pause", "Board");
    await awaitRuns(tab, count);
    tabs.push(tab);
  }
  const [, tab] = tabs;
  assert.ok(await tab.page.evaluate(() => Reflect.get(window, "wasAsked")));
  const own = summary(await tab.save()).hash;
  await tab.page.evaluate((hash) => (location.hash = hash), fragmentOf(`${SAVES}/format-1.toml`));
  await tab.find(/^A shared run/);
  assert.match(tab.page.url(), /#up=/);
  await tab.click("Board");
  await awaitRuns(tab, 3);
  await until("the link to leave the address", async () => !tab.page.url().includes("#"));
  const version = await tab.savedText();
  await tab.reload();
  assert.equal(await tab.savedText(), version);
  await tab.click("Menu", "Back to my own run");
  await tab.frames(10);
  assert.equal(summary(await tab.save()).hash, own);
});

test("what the last release left in localStorage comes onto the shelf", async () => {
  const folder = join(SAVES, "home-2");
  const files = await Promise.all((await readdir(folder)).map(async (name) => [name, await readFile(join(folder, name), "utf8")]));
  const context = await newBrowser();
  await context.addInitScript((files) => {
    if (location.protocol === "about:" || localStorage.length) return;
    for (const [name, text] of files) localStorage.setItem(`uprising/${name}`, text);
  }, files);
  const visitor = await Visitor.arrive(context);
  await awaitRuns(visitor, 7);
  await visitor.click("Open it");
  await visitor.find("Play");
  assert.equal(summary(await visitor.save()).hash, summary(join(folder, "autosave-1.toml")).hash);
  await visitor.click("My worlds", "A duel");
  await visitor.find(/turn: click to strike/);
  await visitor.reload();
  await visitor.find(/turn: click to strike/);
  assert.equal((await visitor.kept()).length, 7);
});

test("on a phone, the native program's backup is restored, a run is deleted and put back, and all is backed up again", async () => {
  const backup = join(SAVES, "shelf-1.json.gz");
  /** @type {(bytes: Buffer) => string[]} */
  const runsIn = (bytes) => JSON.parse(`${gunzipSync(bytes)}`).runs.map((/** @type {{ text: string }} */ { text }) => text);
  const runs = runsIn(await readFile(backup));
  const visitor = await Visitor.arrive(await newBrowser({ ...PHONE, viewport: { width: 390, height: 844 } }));
  const { page } = visitor;
  await visitor.click("Menu", /^My worlds/, "Backup");
  const picker = await visitor.picker(() => visitor.click(/^Restore/));
  await picker.setFiles(backup);
  await awaitRuns(visitor, runs.length);
  await visitor.click("Dismiss", /^More for/, "Delete");
  await awaitRuns(visitor, runs.length - 1);
  await visitor.photograph("phone-shelf");
  await visitor.click("Undo the deletion");
  await awaitRuns(visitor, runs.length);
  const again = await visitor.download(() => visitor.click("Backup", "Back up everything"));
  assert.deepEqual(runsIn(await readFile(again)), runs);
  await page.setViewportSize({ width: 844, height: 390 });
  await until("the canvas", () => page.$eval("canvas", ({ width }) => width === 1688));
  await until("the turn", async () => (await visitor.find("Close my worlds")).x > 700);
  await visitor.click("Dismiss");
  await visitor.photograph("phone-shelf-landscape");
});
