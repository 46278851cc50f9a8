// Steps the same worlds in Chromium and in the native program, checks that they agree, and prints ratios.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Site, setting, startBrowser, uprising } from "./site.js";

const ROUNDS = 5;
const SOUP = "seed = 1\nsize = '4096x4096'\nedges = 'wrap'\ndensity = 0.5\n";
const WORKS = [
  { preset: "conway", generations: 2000 },
  { preset: "article", generations: 300 },
];

/**
 * The least time of the rounds, less that of starting up.
 * @param {(generations: number) => Promise<string>} run
 * @param {number} generations
 */
async function stepping(run, generations) {
  let hash = "";
  const least = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, count] of [1, generations + 1].entries()) {
      const start = performance.now();
      hash = await run(count);
      least[index] = Math.min(least[index], performance.now() - start);
    }
  }
  return { hash, billionsASecond: (4096 * 4096 * generations) / (least[1] - least[0]) / 1e6 };
}

const site = await Site.start();
const browser = await startBrowser();
const page = await browser.newPage();
// With no graphics the game does not start, and leaves the processor to the work.
await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
await page.goto(site.address);
const program = await page.evaluateHandle(async () => {
  const main = /** @type {HTMLScriptElement} */ (document.querySelector("script")).src;
  const program = await import(main.replace("main.js", "uprising.js"));
  const { fetchProgram } = await import(main.replace("main.js", "program.js"));
  await program.default({ module_or_path: await fetchProgram() });
  return program;
});
for (const { preset, generations } of WORKS) {
  const text = `${SOUP}preset = '${preset}'`;
  const path = join(setting("SCRATCH"), "soup.toml");
  writeFileSync(path, text);
  const inBrowser = await stepping(
    (count) => program.evaluate((program, { text, count }) => program.hashAfter(text, count), { text, count }),
    generations,
  );
  const native = await stepping(
    async (count) => JSON.parse(uprising("run", path, "-g", `${count}`, "--threads", "1", "--json")).hash,
    generations,
  );
  assert.equal(inBrowser.hash, native.hash);
  const [ours, theirs] = [inBrowser, native].map(({ billionsASecond }) => billionsASecond);
  console.log(`| ${preset} | ${ours.toFixed(1)} G cells/s | ${theirs.toFixed(1)} G cells/s | ${(ours / theirs).toFixed(2)}x |`);
}
await browser.close();
