// WebKit, the engine of Safari and of every browser on an iPhone.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { Site, fragmentOf, setting, summary } from "./site.js";
import { until } from "./waiting.js";
import { WebKit } from "./webkit.js";

const site = await Site.start();
const webkit = await WebKit.start();
after(() => webkit.end());

function clipboard() {
  return spawnSync("xclip", ["-out", "-selection", "clipboard"], { encoding: "utf8", timeout: 5000 }).stdout;
}

/**
 * Waits for what a click has asked for. A machine that draws slowly can miss the gesture, and the page then asks again.
 * @template Found
 * @param {string} what
 * @param {() => Promise<Found | false>} look
 */
function granted(what, look) {
  return until(what, async () => {
    if (await webkit.evaluate(() => Boolean(document.querySelector("#again[open]")))) {
      console.log(`The page asked again for ${what}.`);
      await webkit.actOnElement("deed", "click");
    }
    return look();
  });
}

/** @param {number} population */
function sharedBoardOf(population) {
  return granted("a link", async () => {
    const link = clipboard();
    return link.startsWith(`${site.address}#up=1.`) && summary(link).population === population && link;
  });
}

test("WebKit starts the game, opens a file from the menu, and shares it", async () => {
  await webkit.visit(`${site.address}?controls`);
  await webkit.click(/^Skip$/, /^Pause$/);
  await webkit.photograph("webkit");
  // Under a driver, a picker that has opened closes again at once.
  await webkit.evaluate(() => addEventListener("cancel", () => Reflect.set(window, "hasPickerOpened", true)));
  await webkit.click(/^Menu$/, /^Open/);
  await granted("the picker", () => webkit.evaluate(() => Reflect.get(window, "hasPickerOpened")));

  const path = join(setting("SCRATCH"), "beehive.rle");
  await writeFile(path, "x = 4, y = 3\nb2o$o2bo$b2o!");
  await webkit.actOnElement("picker", "value", { text: path });
  await webkit.find(/^6$/);
  await webkit.click(/^Share$/, /^Copy the link$/);
  assert.equal(summary(await sharedBoardOf(6)).hash, summary(path).hash);
});

test("in WebKit, a game that answers too late asks for another click", async () => {
  await webkit.visit(`${site.address}?controls&late${fragmentOf("--pattern", "block")}`);
  await webkit.click(/^Share$/);
  await webkit.find(/^Copy the link$/);
  await webkit.evaluate(() => {
    const stall = () => {
      for (const start = performance.now(); performance.now() - start < 1200; );
    };
    addEventListener("click", stall, { once: true });
  });
  await webkit.click(/^Copy the link$/);
  await until("the question", () => webkit.evaluate(() => Boolean(document.querySelector("#again[open]"))));
  await webkit.photograph("webkit-asks-again");
  await sharedBoardOf(4);
});

test("in WebKit, an embed opens the whole game in a new tab", async () => {
  await webkit.visit(`${site.address}?controls&embed${fragmentOf("--pattern", "block")}`);
  await webkit.click(/^Open in full$/);
  const first = await webkit.ask("/window");
  /** @type {() => Promise<string | false>} */
  const otherTab = async () => (await webkit.ask("/window/handles")).find((/** @type {string} */ tab) => tab !== first);
  await webkit.ask("/window", { handle: await granted("the tab", otherTab) });
  const address = await until("its address", async () => (await webkit.ask("/url")).match(/.*#up=.*/)?.[0]);
  assert.ok(address.startsWith(`${site.address}#`));
  assert.equal(summary(address).population, 4);
});
