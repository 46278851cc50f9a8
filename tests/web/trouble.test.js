import assert from "node:assert/strict";
import { test } from "node:test";
import { uprising } from "./site.js";
import { Visitor, browserWhere, faults, newBrowser, site } from "./visitor.js";
import { until } from "./waiting.js";

/** @param {import("playwright-core").Page} page */
function keptReleases(page) {
  return page.evaluate(async () => (navigator.serviceWorker.controller ? caches.keys() : []));
}

test("it works offline after one visit, and picks up a new release", async (context) => {
  context.after(() => (site.isDown = false));
  const visitor = await Visitor.arrive();
  const { page } = visitor;
  for (const release of [/release-\d+$/, /release-\d+-next$/]) {
    // Chromium looks for a new release once the page is idle, or else after a minute.
    if ((await visitor.controls()).some(({ name }) => name === "Pause")) await visitor.click("Pause");
    await until(`${release}`, async () => {
      const kept = await keptReleases(page);
      return kept.length === 1 && release.test(kept[0]);
    });
    site.isDown = true;
    await visitor.reload();
    await visitor.find("Board");
    site.isDown = false;
    site.publishNextRelease();
    await visitor.reload();
    assert.match(`${await page.getAttribute("script", "src")}`, /-next\//);
  }
});

test("a cut link gets a message, and play goes on", async () => {
  const cut = uprising("link", "--seed", "1").slice(0, -9);
  const visitor = await Visitor.arrive(undefined, `#${cut}`);
  await visitor.find(/cut short or altered/);
  await visitor.find("Pause");
});

test("refused storage gets a message, and play goes on", async () => {
  const context = await browserWhere(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  const visitor = await Visitor.arrive(context);
  await visitor.find(/refuses to store/);
  await visitor.click("Board");
  assert.match(await visitor.savedText(), /\[\[at\]\]/);
});

test("full storage gets a message, nothing is deleted, and play is saved once there is room", async () => {
  const visitor = await Visitor.arrive();
  const { page } = visitor;
  const browser = await page.context().newCDPSession(page);
  const origin = new URL(site.address).origin;
  // The browser remembers for a while how much room it had, so the limit comes before the first save.
  await until("the offline copy", () => page.evaluate(() => Boolean(navigator.serviceWorker.controller)));
  const { usage } = await browser.send("Storage.getUsageAndQuota", { origin });
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 250_000 });
  await visitor.click("Pause", "Board");
  const first = await visitor.keptWith();
  await visitor.paste("title = 'Second'\nsize = '1500x1500'\ndensity = 0.5");
  await visitor.click("Pause", "Board");
  await visitor.find(/storage is full/);
  assert.deepEqual(await visitor.kept(), [first]);
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await visitor.keptWith("Second");
});

test("with no WebGL2, the page says so", async () => {
  const context = await browserWhere(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const visitor = new Visitor(await context.newPage());
  await visitor.page.goto(site.address);
  await visitor.page.getByText("needs WebGL2").waitFor();
  await visitor.photograph("no-webgl");
});

test("after a lost context, the page says so and the run goes on", async () => {
  const visitor = await Visitor.arrive();
  const { page } = visitor;
  await visitor.click("Board");
  const seed = (await visitor.keptWith()).match(/seed = \d+/)?.[0];
  await page.$eval("canvas", (canvas) => canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext());
  await page.getByText(/taken the graphics away.*Your run is kept/).waitFor();
  await Promise.all([page.waitForEvent("load"), page.click("#reload")]);
  await visitor.awaitStart();
  assert.ok((await visitor.savedText()).includes(`${seed}`));
  // The engine may have thrown before the page was reloaded.
  faults.length = 0;
});

test("when memory runs out, the page says so and the run is kept", async () => {
  const visitor = await Visitor.arrive();
  await visitor.click("Pause", "Board");
  const stored = await visitor.keptWith();
  await visitor.page.evaluate(async () => {
    const main = /** @type {HTMLScriptElement} */ (document.querySelector("script")).src;
    /** @type {{ memory: WebAssembly.Memory }} */
    const { memory } = await (await import(main.replace("main.js", "uprising.js"))).default();
    const pagesLeft = (2 ** 32 - memory.buffer.byteLength) / 2 ** 16;
    memory.grow(pagesLeft - 1000);
  });
  await visitor.paste("size = '32768x32768'");
  await visitor.page.getByText(/too little memory.*Your run is kept/).waitFor();
  assert.ok((await visitor.kept()).some((text) => text.includes(`${stored.match(/seed = \d+/)}`) && text.includes("[[at]]")));
  // The program traps each time that it is woken.
  await visitor.page.close();
  assert.ok(faults.splice(0).every((fault) => fault.startsWith("RuntimeError")));
});

test("a fault of the program, of the graphics or of the page is told as what it is", async () => {
  const refuse = () => {
    throw new TypeError("the browser refused");
  };
  /** @type {[RegExp, string][]} */
  const mischiefs = [
    [/panicked/, "WebGL2RenderingContext.prototype.createTexture = () => null"],
    [/graphics: /, "WebGL2RenderingContext.prototype.getShaderParameter = () => false"],
    [/the browser refused/, `WebGL2RenderingContext.prototype.viewport = ${refuse}`],
  ];
  for (const [cause, mischief] of mischiefs) {
    const page = await (await newBrowser()).newPage();
    await page.addInitScript(mischief);
    await page.goto(site.address);
    await page.locator("#reload").waitFor();
    assert.match(await page.innerText("#news"), /a fault of its own/);
    assert.match(await page.innerText("#detail"), cause);
    await page.close();
  }
  faults.length = 0;
});

test("a download that is cut short or damaged says so", async () => {
  /** @type {[RegExp, (bytes: Buffer) => Buffer][]} */
  const harms = [
    [/cut short/, (bytes) => bytes.subarray(0, 100_000)],
    [/damaged/, (bytes) => bytes.fill(0xff, 0, 100)],
  ];
  for (const [cause, harm] of harms) {
    const page = await (await newBrowser()).newPage();
    await page.route("**/uprising.bin", async (route) => route.fulfill({ body: harm(await (await route.fetch()).body()) }));
    await page.goto(site.address);
    await page.getByText("could not be loaded").waitFor();
    assert.match(await page.innerText("#detail"), cause);
  }
});

test("leaving during a recording or an export is warned of, and the run is there afterwards", async () => {
  const visitor = await Visitor.arrive();
  const { page } = visitor;
  let warnings = 0;
  page.on("dialog", (dialog) => (warnings++, dialog.accept()));
  await visitor.click("Board");
  const seed = (await visitor.keptWith()).match(/seed = \d+/)?.[0];
  for (const keys of [["F9"], ["F10"], []]) {
    await visitor.frames(10);
    for (const key of keys) await visitor.press(key);
    await visitor.reload();
  }
  assert.equal(warnings, 2);
  assert.ok((await visitor.savedText()).includes(`${seed}`));
  assert.equal((await visitor.kept()).length, 1);
});
