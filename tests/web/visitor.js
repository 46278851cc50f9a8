// A tab with the game in it. Controls are found by name, in the list that `?controls` makes the game keep.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { Site, controlsIn, setting, startBrowser } from "./site.js";
import { PATIENCE_MILLISECONDS, until } from "./waiting.js";

/** @typedef {import("playwright-core").BrowserContextOptions} Device */
/** @typedef {{ x: number, y: number }} Point */

/** @type {Device} */
export const DESKTOP = { viewport: { width: 1100, height: 640 } };
/** @type {Device} */
export const PHONE = {
  viewport: { width: 390, height: 720 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
  userAgent: "Mozilla/5.0 (Linux; Android 15) AppleWebKit/537.36 Chrome/150.0 Mobile Safari/537.36",
};

export const site = await Site.start();
/** By the density of their screens. @type {Map<number, import("playwright-core").Browser>} */
const browsers = new Map();
/** Errors, and requests to other sites. @type {string[]} */
export const faults = [];

afterEach(async () => {
  const contexts = [...browsers.values()].flatMap((browser) => browser.contexts());
  await Promise.all(contexts.map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

/**
 * Filling pixels in software would take most of a test's time, so the game's frames reach the canvas only one at a time,
 * when `drawFrame` asks. The canvas keeps the last that did.
 */
function drawOnlyWhenAsked() {
  /** @type {((value?: unknown) => void) | undefined} */
  let tellDrawn;
  Reflect.set(window, "drawFrame", () => new Promise((resolve) => (tellDrawn = resolve)));
  const { prototype } = WebGL2RenderingContext;
  const fills = ["clear", "clearBufferfv", "blitFramebuffer"];
  for (const name of ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced", ...fills]) {
    const draw = Reflect.get(prototype, name);
    /** @type {(this: WebGL2RenderingContext, ...details: number[]) => void} */
    const drawIfAsked = function (...details) {
      if (!tellDrawn) return;
      draw.apply(this, details);
      // A frame is drawn in one go, so this runs once it is whole.
      queueMicrotask(() => {
        tellDrawn?.();
        tellDrawn = undefined;
      });
    };
    Reflect.set(prototype, name, drawIfAsked);
  }
}

/** A browser that has never seen the site. @param {Device} device */
export async function newBrowser(device = DESKTOP) {
  const density = device.deviceScaleFactor ?? 1;
  const browser = browsers.get(density) ?? (await startBrowser(density));
  browsers.set(density, browser);
  const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
  await context.addInitScript(drawOnlyWhenAsked);
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  context.on("weberror", (failure) => faults.push(String(failure.error())));
  context.on("request", (request) => request.url().includes(new URL(site.address).host) || faults.push(request.url()));
  return context;
}

/**
 * @param {() => void} mischief It runs in each page before the page's own scripts.
 * @param {Device} device
 */
export async function browserWhere(mischief, device = DESKTOP) {
  const context = await newBrowser(device);
  await context.addInitScript(mischief);
  return context;
}

export class Visitor {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {import("playwright-core").BrowserContext} [context]
   * @param {string} [rest] More of the query, or a fragment.
   */
  static async arrive(context, rest = "") {
    const visitor = new Visitor(await (context ?? (await newBrowser())).newPage());
    await visitor.page.goto(`${site.address}?controls${rest}`);
    await visitor.awaitStart();
    return visitor;
  }

  async awaitStart() {
    await this.page.locator("#cover.lifted, #reload:visible").first().waitFor({ state: "attached" });
    assert.ok(await this.page.locator("#reload").isHidden(), await this.page.locator("#cover").innerText());
  }

  async reload() {
    await this.page.reload();
    await this.awaitStart();
  }

  /** @param {number} count */
  async frames(count = 3) {
    await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  async controls() {
    const [listing, density] = await this.page.evaluate(() => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
      return [Reflect.get(window, "controls"), canvas.width / canvas.getBoundingClientRect().width];
    });
    return controlsIn(listing, density);
  }

  /** @param {string | RegExp} wanted */
  async find(wanted) {
    const matches = (/** @type {string} */ name) => (wanted instanceof RegExp ? wanted.test(name) : name === wanted);
    try {
      return await until(`${wanted}`, async () => (await this.controls()).find(({ name }) => matches(name)));
    } catch (cause) {
      await this.photograph("failure");
      throw new Error(`no ${wanted} among ${(await this.controls()).map(({ name }) => name).join(" | ")}`, { cause });
    }
  }

  /** @param {Point} point */
  async clickAt({ x, y }) {
    if (await this.page.evaluate(() => navigator.maxTouchPoints > 0)) {
      await this.touch([{ x, y }]);
    } else {
      await this.page.mouse.move(x, y);
      await this.frames();
      await this.page.mouse.click(x, y);
    }
    await this.frames();
  }

  /** Scrolls a sheet until the control is clear of the screen's foot. @param {string | RegExp} name */
  async scrollTo(name) {
    const height = this.page.viewportSize()?.height ?? Infinity;
    await until(`${name} to come into view`, async () => {
      const { x, y } = await this.find(name);
      if (y < height - 26) return true;
      await this.page.mouse.move(x, height - 90);
      await this.frames();
      await this.page.mouse.wheel(0, Math.min(y - height + 80, 200));
      // Left over a control, the pointer would bring up a tooltip of the same name.
      await this.frames(12);
      await this.page.mouse.move(0, 0);
      await this.frames();
    });
  }

  /** @param {(string | RegExp)[]} names */
  async click(...names) {
    for (const name of names) {
      // A card finds its place in its second frame.
      await this.find(name);
      await this.frames();
      await this.scrollTo(name);
      await this.clickAt(await this.find(name));
    }
  }

  async dismissNotices() {
    await until("the notices to go", async () => {
      const button = (await this.controls()).find(({ name }) => name === "Dismiss");
      if (button) await this.clickAt(button);
      return !button;
    });
  }

  /** Puts fingers down, moves them through each later place, and lifts them. @param {Point[][]} places */
  async touch(...places) {
    const screen = await this.page.context().newCDPSession(this.page);
    const sent = [];
    for (const [index, touchPoints] of places.entries()) {
      // The answer comes a frame later, and waiting for it would make a tap a long press.
      sent.push(screen.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints }));
      if (places.length > 1) await this.frames();
    }
    await Promise.all([...sent, screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] })]);
    await this.frames();
  }

  /** @param {string} key */
  async press(key) {
    await this.page.keyboard.press(key);
    await this.frames();
  }

  /** @param {string} text */
  async paste(text) {
    // The page has its own `writeText`, which does not wait.
    await this.page.evaluate((text) => Clipboard.prototype.writeText.call(navigator.clipboard, text), text);
    await this.press("Control+v");
  }

  async share() {
    await this.press("Control+i");
    await this.find(/^Copied a link/);
    await this.frames();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Gives the path of the file that `act` downloads. @param {() => Promise<void>} act */
  async download(act) {
    const [file] = await Promise.all([this.page.waitForEvent("download", { timeout: 4 * PATIENCE_MILLISECONDS }), act()]);
    const path = join(setting("SCRATCH"), file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  /** Gives the file picker that `act` opens. @param {() => Promise<void>} act */
  async picker(act) {
    const opening = this.page.waitForEvent("filechooser");
    // The browser is only now asked to report pickers, and would miss one that opened at once.
    await this.frames();
    await act();
    return opening;
  }

  /** Downloads the run. */
  save() {
    return this.download(async () => {
      await this.click("Menu", /^Save or export/, "Save, with its history");
    });
  }

  async savedText() {
    return readFile(await this.save(), "utf8");
  }

  /** The text of each run on the shelf. @returns {Promise<string[]>} */
  kept() {
    return this.page.evaluate(async () => {
      if (!(await indexedDB.databases()).length) return [];
      /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
      const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await answer(indexedDB.open("uprising"));
      const runs = await answer(database.transaction("files").objectStore("files").getAll(IDBKeyRange.bound("runs/", "runs0")));
      database.close();
      return runs.map((bytes) => new TextDecoder().decode(bytes));
    });
  }

  /** The first run on the shelf that has this in it, once there is one and a reload would come back to it. @param {string} words */
  async keptWith(words = "[[at]]") {
    const text = await until(`${words} on the shelf`, async () => (await this.kept()).find((text) => text.includes(words)));
    await until("the bookmark", () => this.page.evaluate(() => sessionStorage.getItem("uprising/bookmark")?.includes("shelf")));
    return text;
  }

  /** Lets the game's next frame reach the canvas. */
  async draw() {
    // A game that rests draws a few times a second, and one that has failed never does.
    await this.page.evaluate("Promise.race([drawFrame(), new Promise((done) => setTimeout(done, 2000))])");
    await this.frames();
  }

  /** Gives the picture's path. @param {string} name */
  async photograph(name) {
    const path = join(setting("SCRATCH"), `${name}.png`);
    await this.draw();
    await this.page.screenshot({ path });
    return path;
  }
}
