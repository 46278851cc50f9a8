// What particular phones and browsers do, imitated in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { fragmentOf, summary } from "./site.js";
import { DESKTOP, PHONE, Visitor, browserWhere, newBrowser, site } from "./visitor.js";
import { until } from "./waiting.js";

/** @param {number} largestTexture */
async function densePhone(largestTexture) {
  const context = await newBrowser({ ...PHONE, viewport: { width: 360, height: 640 }, deviceScaleFactor: 3.5 });
  await context.addInitScript((most) => {
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (/** @type {number} */ name) {
      return name === this.MAX_TEXTURE_SIZE ? most : getParameter.call(this, name);
    };
  }, largestTexture);
  return Visitor.arrive(context);
}

test("a phone with a pixel ratio of 3.5 starts, even if its graphics cannot fill its screen", async () => {
  const usual = await densePhone(4096);
  assert.deepEqual(await usual.page.$eval("canvas", ({ width, height }) => [width, height]), [1260, 2240]);
  await usual.page.close();

  const weak = await densePhone(2048);
  const shown = await weak.page.locator("canvas").boundingBox();
  assert.deepEqual([shown?.width, shown?.height].map(Number).map(Math.round), [360, 640]);
  await weak.click("Pause");
  await weak.find("Play");
  await weak.photograph("dense-phone");
});

test("an iPhone is told that it has no full screen, and is heard past its silent switch unless muted", async () => {
  const context = await browserWhere(() => {
    Reflect.deleteProperty(Element.prototype, "requestFullscreen");
    Reflect.deleteProperty(Element.prototype, "webkitRequestFullscreen");
    Reflect.deleteProperty(Document.prototype, "fullscreenEnabled");
    Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } });
  }, PHONE);
  const visitor = await Visitor.arrive(context);
  const session = () => visitor.page.evaluate(() => Reflect.get(navigator, "audioSession").type);
  assert.equal(await session(), "playback");
  await visitor.click("Menu", "View", /^Full screen/);
  await visitor.find(/no full screen/);
  await visitor.photograph("no-full-screen");
  await visitor.press("s");
  await until("the session to be let go", async () => (await session()) === "ambient");
});

test("F11 fills the screen and leaves it, and no function key of the game's reaches the browser", async () => {
  const visitor = await Visitor.arrive();
  const { page } = visitor;
  for (const isFull of [true, false]) {
    await visitor.press("F11");
    await until("full screen", async () => (await page.evaluate(() => Boolean(document.fullscreenElement))) === isFull);
  }
  await page.evaluate(() => addEventListener("keydown", (event) => Reflect.set(window, "isKept", event.defaultPrevented)));
  await visitor.download(() => visitor.press("F12"));
  assert.equal(await page.evaluate(() => Reflect.get(window, "isKept")), true);
});

test("on a Mac a Cmd shortcut works each time, though its key never comes up", async () => {
  const userAgent = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/150.0 Safari/537.36";
  const visitor = await Visitor.arrive(await newBrowser({ ...DESKTOP, userAgent }));
  const { page } = visitor;
  const keys = await page.context().newCDPSession(page);
  const COMMAND_HELD = 4;
  let link = "";
  const shareAnew = async () => {
    await keys.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "i", code: "KeyI", modifiers: COMMAND_HELD });
    link = await until("a new link", async () => {
      const copied = await page.evaluate(() => navigator.clipboard.readText());
      return copied.includes("#up=") && (!link || summary(copied).generation > summary(link).generation) && copied;
    });
    await visitor.frames(20);
  };
  await page.evaluate(() => Clipboard.prototype.writeText.call(navigator.clipboard, ""));
  await page.keyboard.down("Meta");
  await shareAnew();
  await shareAnew();
  await page.keyboard.up("Meta");
  await page.keyboard.down("Meta");
  await shareAnew();
});

test("an export goes on after the browser has taken its encoder back, with frames still inside", async () => {
  const context = await browserWhere(() => {
    // A new tab is blank at first, and has none.
    if (!window.VideoEncoder) return;
    let encoders = 0;
    window.VideoEncoder = class extends VideoEncoder {
      /** @param {VideoEncoderInit} callbacks */
      constructor(callbacks) {
        super(callbacks);
        this.reclaim = () => callbacks.error(new DOMException("Codec reclaimed", "QuotaExceededError"));
        this.framesLeft = ++encoders <= 2 ? 7 : Infinity;
        Reflect.set(window, "encoders", encoders);
      }
      /** @type {VideoEncoder["encode"]} */
      encode(frame, options) {
        super.encode(frame, options);
        if (--this.framesLeft > 0) return;
        this.close();
        this.reclaim();
      }
    };
  });
  const visitor = await Visitor.arrive(context, fragmentOf(join(import.meta.dirname, "../saves/studio-1.toml")));
  await until("the link", async () => (await visitor.savedText()).includes("Two worlds"));
  const clip = await visitor.download(() => visitor.click("Studio", "Export"));
  assert.equal(await visitor.page.evaluate(() => Reflect.get(window, "encoders")), 3);
  const frames = execFileSync("ffmpeg", ["-v", "error", "-xerror", "-i", clip, "-an", "-f", "framecrc", "-"]);
  assert.equal(frames.toString().match(/^0,/gm)?.length, 20);
});

test("a link opens from an address with a doubled slash and a tracker's tail", async () => {
  const visitor = new Visitor(await (await newBrowser()).newPage());
  const { origin, pathname } = new URL(site.address);
  const fragment = fragmentOf(join(import.meta.dirname, "../saves/format-1.toml"));
  await visitor.page.goto(`${origin}/${pathname}?controls${fragment}&utm_source=mail`);
  await visitor.find(/^A shared run/);
  assert.equal(summary(await visitor.save()).hash, summary(fragment).hash);
  await visitor.click("Board");
  await until("the address to lose the link", async () => visitor.page.url() === `${origin}/${pathname}?controls`);
});
