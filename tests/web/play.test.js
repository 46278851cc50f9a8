import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { fragmentOf, summary } from "./site.js";
import { PHONE, Visitor, newBrowser, site } from "./visitor.js";
import { until } from "./waiting.js";

const SAVES = join(import.meta.dirname, "../saves");
const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";

/** Counts the pixels of each side's colour in the middle of a picture. @param {string} picture */
function sidesIn(picture) {
  const pixels = execFileSync("ffmpeg", ["-v", "error", "-i", picture, "-vf", "crop=300:300", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]);
  const count = { blue: 0, red: 0 };
  for (let at = 0; at < pixels.length; at += 3) {
    const warmth = pixels[at] - pixels[at + 2];
    if (Math.abs(warmth) > 80) count[warmth > 0 ? "red" : "blue"]++;
  }
  return count;
}

test("a first visit downloads under 6 MB, with the copy that is kept for offline play", async () => {
  site.bytesSent = 0;
  const { page } = await Visitor.arrive();
  await until("the copy", () => page.evaluate(() => Boolean(navigator.serviceWorker.controller)));
  assert.ok(site.bytesSent > 1e6 && site.bytesSent < 6e6, `${site.bytesSent}`);
});

test("the pinned saves, and every world, give the hashes of the native program", async () => {
  const { page } = await Visitor.arrive();
  /** @type {(text: string, generations: number) => Promise<string>} */
  const hashAfter = (text, generations) =>
    page.evaluate(
      async ({ text, generations }) => {
        const main = /** @type {HTMLScriptElement} */ (document.querySelector("script")).src;
        return (await import(main.replace("main.js", "uprising.js"))).hashAfter(text, generations);
      },
      { text, generations },
    );
  const worlds = join(import.meta.dirname, "../../assets/worlds");
  const paths = (await readdir(worlds)).map((name) => join(worlds, name));
  paths.push(...["format-1", "ground-1", "format-1-far", "format-1-late", "studio-1", "tides-1"].map((name) => `${SAVES}/${name}.toml`));
  for (const path of paths) {
    const text = await readFile(path, "utf8");
    assert.equal(await hashAfter(text, 200), summary(path, 200).hash, path);
  }
  const save = await readFile(`${SAVES}/format-1.toml`, "utf8");
  const now = summary(`${SAVES}/format-1.toml`);
  assert.equal(await hashAfter(save.split("[now]")[0], now.generation), now.hash);
});

test("a run is played, survives a reload, and is shared to the same board", async () => {
  const visitor = await Visitor.arrive();
  const { blue, red } = sidesIn(await visitor.photograph("desktop"));
  assert.ok(blue > 500 && red > 500, `${blue} pixels are blue, and ${red} red`);
  await visitor.click("Skip", "Board", "Pause");
  const save = await visitor.save();
  assert.match(await readFile(save, "utf8"), /\[at\.(place|drag)/);
  const { hash } = summary(save);
  const link = await visitor.share();
  assert.ok(link.startsWith(`${site.address}#up=1.`));
  assert.equal(summary(link).hash, hash);

  const friend = await Visitor.arrive(await newBrowser(), new URL(link).hash);
  await friend.find(/^A shared run/);
  await friend.photograph("shared");
  assert.equal(summary(await friend.save()).hash, hash);
  await friend.page.close();

  await visitor.keptWith(hash);
  await visitor.reload();
  await visitor.find("Play");
  assert.ok((await visitor.controls()).every(({ name }) => name !== "Skip"));
  assert.equal(summary(await visitor.save()).hash, hash);
  await visitor.click("Undo");
  assert.doesNotMatch(await visitor.savedText(), /\[at\.(place|drag)/);
});

test("a gun is sped up until it leaps, and has the population that the native program gives", async () => {
  const gun = fragmentOf("--pattern", "gosper-glider-gun");
  const visitor = await Visitor.arrive(undefined, gun);
  await visitor.click("Skip");
  for (let press = 0; press < 34; press++) await visitor.press("+");
  await visitor.click("Pause");
  await visitor.photograph("leaping");
  const { generation, population } = summary(await visitor.save());
  assert.ok(generation > 1e9, `${generation}`);
  assert.equal(population, summary(site.address + gun, generation).population);
});

test("files open by picker, drop and paste", async () => {
  const visitor = await Visitor.arrive();
  const { page } = visitor;
  const opening = (/** @type {string} */ title) => until(title, async () => (await visitor.savedText()).includes(title));
  const picker = await visitor.picker(() => visitor.press("Control+o"));
  await picker.setFiles({ name: "picked.rle", mimeType: "text/plain", buffer: Buffer.from(GLIDER) });
  await opening("picked.rle");
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "dropped.rle"));
    return dropped;
  }, GLIDER);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
  await opening("dropped.rle");
  await visitor.paste("title = 'Pasted <b>here</b>'\npattern = 'acorn'");
  await opening("Pasted <b>here</b>");
});

test("a clip is exported as an MP4 with sound, a GIF and a picture", async () => {
  const visitor = await Visitor.arrive(undefined, fragmentOf(`${SAVES}/studio-1.toml`));
  await until("the link", async () => (await visitor.savedText()).includes("Two worlds"));
  /** @type {(path: string) => { codec_name: string, duration: string, nb_read_frames: string }[]} */
  const streams = (path) => {
    execFileSync("ffmpeg", ["-v", "error", "-xerror", "-i", path, "-f", "null", "-"]);
    const words = ["-v", "error", "-count_frames", "-show_streams", "-of", "json", path];
    return JSON.parse(execFileSync("ffprobe", words, { encoding: "utf8" })).streams;
  };
  assert.equal(streams(await visitor.download(() => visitor.press("F12")))[0].codec_name, "png");
  await visitor.click("Studio");
  await visitor.photograph("studio");
  const [picture, sound] = streams(await visitor.download(() => visitor.click("Export")));
  assert.deepEqual([picture.codec_name, picture.nb_read_frames, sound.codec_name], ["h264", "20", "aac"]);
  assert.ok(Math.abs(Number(picture.duration) - Number(sound.duration)) < 0.05);
  // The notices of the two files leave the settings too little room.
  await visitor.find(/\.mp4/);
  await visitor.dismissNotices();
  const [gif] = streams(await visitor.download(() => visitor.click("File", "GIF", "Export")));
  assert.equal(gif.codec_name, "gif");
});

test("on a phone a finger acts, two zoom without acting, and a text field raises the keyboard", async () => {
  const visitor = await Visitor.arrive(await newBrowser(PHONE));
  const { page } = visitor;
  assert.deepEqual(await page.$eval("canvas", ({ width, height }) => [width, height]), [780, 1440]);
  await visitor.photograph("phone");
  await visitor.find("Tap to move the revolution");
  await visitor.click("Skip", "Pause");
  const { x, y } = await visitor.find("Board");
  const spread = (/** @type {number} */ by) => [-by, by].map((aside) => ({ x: x + aside, y }));
  await visitor.touch(spread(30), spread(40), spread(120));
  assert.doesNotMatch(await visitor.savedText(), /\[\[at\]\]/);
  await visitor.touch([{ x: x - 100, y }], [{ x, y }], [{ x: x + 100, y }]);
  const moved = (await visitor.savedText()).split("[now]")[0].split("[[at]]").slice(1);
  const columns = moved.map((table) => Number(table.match(/(?:\nx = |to = \[)(\d+)/)?.[1]));
  // Unzoomed, the drag would cross about 38 cells.
  const crossed = Math.max(...columns) - Math.min(...columns);
  assert.ok(crossed > 5 && crossed < 16, `${columns}`);

  await page.setViewportSize({ width: 720, height: 360 });
  await until("the turn", () => page.$eval("canvas", ({ width }) => width === 1440));
  await visitor.photograph("phone-landscape");
  await page.setViewportSize({ width: 390, height: 720 });
  // Until the canvas has its new size, the places of the controls are read at the wrong scale.
  await until("the canvas", () => page.$eval("canvas", ({ width }) => width === 780));
  await until("the turn back", async () => (await visitor.find("Menu")).x < 390);
  await visitor.click("Menu", /^Studio/, "No template", "Add a title");
  await until("the keyboard", () => page.evaluate(() => document.activeElement instanceof HTMLInputElement));
  await page.keyboard.insertText("By thumb 👍?");
  await visitor.press("Backspace");
  await visitor.press("!");
  await visitor.find("Title: By thumb 👍!");
  await visitor.photograph("phone-studio");
  await visitor.press("Enter");
  await until("the keyboard to go", () => page.evaluate(() => document.activeElement instanceof HTMLCanvasElement));
});

test("on a phone a word, a wall and a photo are laid in a new world, which survives a reload", async () => {
  const visitor = await Visitor.arrive(await newBrowser(PHONE));
  const { page } = visitor;
  await visitor.click("Skip", "New", "Pause", "Palette", "Wall");
  await visitor.photograph("phone-palette");
  await visitor.click("Close the sheet");
  const { x, y } = await visitor.find("Board");
  await visitor.touch([{ x: x - 100, y: y + 100 }], [{ x, y: y + 130 }], [{ x: x + 100, y: y + 100 }]);
  await visitor.click("Words and pictures", "Words");
  await until("the keyboard", () => page.evaluate(() => document.activeElement instanceof HTMLInputElement));
  await page.keyboard.insertText("Ёж");
  await visitor.click("City");
  await visitor.photograph("phone-words");
  await visitor.click("Lay it", "Keep them in", "Change the words or picture");
  const picker = await visitor.picker(() => visitor.click("A picture…"));
  await picker.setFiles(join(import.meta.dirname, "../inputs/upright-phone.jpg"));
  await visitor.find("Invert");
  await visitor.click("Red spring", "Lay it");
  await visitor.photograph("phone-made");
  const { hash, red } = summary(await visitor.save());
  assert.ok(red > 300, `${red}`);
  await visitor.keptWith(hash);
  await visitor.reload();
  const text = await visitor.savedText();
  for (const kept of [hash, '"wall"', '"city"', '"red-spring"']) assert.ok(text.includes(kept), kept);
});

test("an embed shows the board and a few controls, and stores nothing", async () => {
  const visitor = await Visitor.arrive(undefined, `&embed${fragmentOf("--world", "coral")}`);
  await visitor.click("Board");
  await visitor.photograph("embed");
  const names = (await visitor.controls()).map(({ name }) => name);
  assert.ok(names.includes("Open in full") && !names.includes("Menu"), `${names}`);
  assert.equal(await visitor.page.evaluate(() => localStorage.length + sessionStorage.length), 0);
  assert.deepEqual(await visitor.kept(), []);
});

test("the story has its own link, outlasts a reload, and leaves the address when it is left", async () => {
  const visitor = await Visitor.arrive(await newBrowser(PHONE), "&story");
  await visitor.click("Step");
  await visitor.find(/^One step is a generation/);
  await visitor.photograph("story");
  await visitor.click("Next", "Next");
  await until("its place to be stored", () => visitor.page.evaluate(() => Object.values(localStorage).some((text) => text.includes("page = 2"))));
  await visitor.reload();
  await visitor.find("A gun");
  await visitor.click("Leave the story");
  await visitor.find("Pause");
  assert.equal(new URL(visitor.page.url()).search, "?controls");

  const pupil = await Visitor.arrive(await newBrowser(), fragmentOf(fileURLToPath(new URL("../saves/story-1.toml", import.meta.url))));
  await pupil.find("A guess");
  await pupil.reload();
  await pupil.find("A guess");
});

test("the lab runs a sweep and plots it, and Tides is played aloud", async () => {
  const context = await newBrowser();
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01)) Reflect.set(window, "isHeard", true);
      start.call(this, when);
    };
  });
  const visitor = await Visitor.arrive(context, fragmentOf("--seed", "1", "--size", "24x24"));
  await visitor.click("Lab", "Ask your own");
  const page = await visitor.download(() => visitor.click("Page to hand out"));
  assert.ok((await readFile(page, "utf8")).includes(`href="${site.address}#up=1.`));
  const plot = await visitor.download(() => visitor.click("Export", /PNG/));
  assert.equal((await readFile(plot)).toString("ascii", 1, 4), "PNG");
  const drawing = await visitor.download(() => visitor.click("Export", /SVG/));
  assert.match(await readFile(drawing, "utf8"), /Polarization/);
  await visitor.photograph("lab");

  await visitor.click("Tides", /^Start/);
  await visitor.page.evaluate(() => Reflect.set(window, "isHeard", false));
  await visitor.find(/^Score: [1-9]/);
  await until("sound", () => visitor.page.evaluate(() => Reflect.get(window, "isHeard")));
  await visitor.photograph("tides");
});
