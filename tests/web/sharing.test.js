import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { fragmentOf, summary } from "./site.js";
import { DESKTOP, PHONE, Visitor, browserWhere, faults, newBrowser, site } from "./visitor.js";
import { until } from "./waiting.js";

/**
 * Opens an article on another origin, with the game in a frame near its top.
 * @param {import("./visitor.js").Device} device
 */
async function readArticle(device) {
  const source = `${site.address}?controls&embed${fragmentOf("--seed", "1")}`;
  const html = `<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
    <body style="height:5000px;margin:0"><iframe src="${source}" style="width:380px;height:500px;border:0"></iframe>`;
  const server = createServer((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(html));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
  const page = await (await newBrowser(device)).newPage();
  await page.goto(address);
  assert.deepEqual(faults.splice(0), [address]);
  const [, frame] = page.frames();
  await frame.locator("#cover.lifted").waitFor({ state: "attached" });
  return { page, frame, scrolled: () => page.evaluate(() => scrollY) };
}

test("an article scrolls over its embed by the wheel", async () => {
  const { page, scrolled } = await readArticle(DESKTOP);
  await page.mouse.move(190, 200);
  await until("the article to scroll", async () => (await page.mouse.wheel(0, 40), (await scrolled()) > 0));
});

test("an article scrolls over its embed by a swipe, until the reader taps to play", async () => {
  const { page, frame, scrolled } = await readArticle(PHONE);
  const swipe = () => new Visitor(page).touch(...[300, 270, 240, 210, 210, 210].map((y) => [{ x: 190, y }]));
  await swipe();
  await until("the article to scroll", async () => (await scrolled()) > 0);
  await page.evaluate(() => scrollTo(0, 0));
  await until("a tap to count", async () => (await page.touchscreen.tap(190, 100), frame.locator("#shield").isHidden()));
  const before = await scrolled();
  await swipe();
  assert.equal(await scrolled(), before);
});

test("a phone sends a link and a clip through its own share sheet, and pastes with no keys", async () => {
  const withSheet = () => {
    const share = async (/** @type {ShareData} */ { url, files }) => Reflect.set(window, "sent", url ?? files?.[0].type);
    Object.assign(navigator, { share, canShare: () => true });
  };
  const visitor = await Visitor.arrive(await browserWhere(withSheet, { ...PHONE, viewport: { width: 390, height: 844 } }));
  const { page } = visitor;
  const sent = () => page.evaluate(() => `${Reflect.get(window, "sent")}`);
  await visitor.click("Skip", "Pause", "Menu", "Share", "Send…");
  await visitor.photograph("phone-share");
  await until("the link", async () => (await sent()).startsWith(site.address));
  await visitor.click("Close the sheet");
  assert.equal(summary(await sent()).hash, summary(await visitor.save()).hash);

  await visitor.download(() => visitor.click("Menu", "Save the last 10 seconds"));
  await visitor.click("Send…");
  await until("the clip", async () => (await sent()) === "video/mp4");

  await page.evaluate(() => Clipboard.prototype.writeText.call(navigator.clipboard, "x = 3, y = 1\n3o!"));
  await visitor.click("Menu", "Paste");
  await visitor.find(/^Pasted 3 cells/);
});

test("on a desktop a title takes text from an input method, an emoji picker, the keys and the clipboard", async () => {
  const visitor = await Visitor.arrive();
  const { page } = visitor;
  await visitor.click("Studio", "No template", "Add a title");
  await until("the field", () => page.evaluate(() => document.activeElement instanceof HTMLInputElement));
  const method = await page.context().newCDPSession(page);
  await method.send("Input.imeSetComposition", { text: "かく", selectionStart: 2, selectionEnd: 2 });
  await method.send("Input.insertText", { text: "革命" });
  await page.keyboard.insertText("🔥");
  await page.keyboard.type(" Up");
  await visitor.find("Title: 革命🔥 Up");
  await visitor.press("Home");
  await visitor.paste("A ");
  await visitor.find("Title: A 革命🔥 Up");
  await visitor.press("Control+a");
  await page.keyboard.type("New");
  await visitor.find("Title: New");
});
