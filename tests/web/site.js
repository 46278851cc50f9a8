// Serves the built site as a plain file server would, under a sub-path, and starts Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const SUB_PATH = "/some/where/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @param {string} name */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`set ${name}, as .ci/web does`);
  return value;
}

/** Runs the native program. @param {string[]} words */
export function uprising(...words) {
  return execFileSync(setting("UPRISING"), words, { encoding: "utf8" }).trim();
}

/** @param {string} fileOrLink */
export function summary(fileOrLink, generations = 0) {
  /** @type {{ hash: string, generation: number, population: number, red: number }} */
  const parsed = JSON.parse(uprising("run", fileOrLink, "-g", `${generations}`, "--json"));
  return parsed;
}

/**
 * The middle of each control, in CSS pixels.
 * @param {string | undefined | null} listing What `?controls` makes the game keep.
 * @param {number} density
 */
export function controlsIn(listing, density) {
  return (listing ?? "").split("\n").map((line) => {
    const [name, ...place] = line.split("\t");
    const [left, top, width, height] = place.map((pixels) => Number(pixels) / density);
    return { name: name.trim(), x: left + width / 2, y: top + height / 2 };
  });
}

/** The fragment of the link that the native program makes. @param {string[]} words */
export function fragmentOf(...words) {
  return new URL(uprising("link", ...words, "--base", "https://example.org/")).hash;
}

export class Site {
  address = "";
  isDown = false;
  bytesSent = 0;
  /** Stands in for a new release. @type {(text: string) => string} */
  rename = (text) => text;
  #server = createServer(async (request, response) => {
    if (this.isDown) return void request.socket.destroy();
    const pathname = (request.url ?? "").split("?")[0].replaceAll("//", "/");
    const name = pathname.slice(SUB_PATH.length).replace("-next/", "/") || "index.html";
    const bytes = await readFile(join(setting("SITE"), name)).catch(() => undefined);
    if (!bytes || !pathname.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    this.bytesSent += bytes.length;
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(name.includes("/") ? bytes : this.rename(bytes.toString()));
  });

  static async start() {
    const site = new Site();
    await once(site.#server.listen(0, "127.0.0.1").unref(), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (site.#server.address());
    site.address = `http://127.0.0.1:${port}${SUB_PATH}`;
    return site;
  }

  publishNextRelease() {
    this.rename = (text) => text.replaceAll(/release-\d+/g, "$&-next");
  }
}

/** A canvas is told the real density of the screen, and never an emulated one. */
export function startBrowser(density = 1) {
  return chromium.launch({
    executablePath: setting("CHROMIUM"),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      `--force-device-scale-factor=${density}`,
    ],
  });
}
