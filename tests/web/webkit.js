// A tab of WebKit, driven through WebDriver. It needs an X display.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { controlsIn, setting } from "./site.js";
import { until } from "./waiting.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

export class WebKit {
  /**
   * @param {import("node:child_process").ChildProcess} driver
   * @param {string} address
   */
  constructor(driver, address) {
    this.driver = driver;
    this.address = address;
  }

  static async start() {
    const port = await freePort();
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
    const webkit = new WebKit(driver, `http://127.0.0.1:${port}`);
    await until("the driver", () => webkit.ask("/status").catch(() => undefined));
    const { sessionId } = await webkit.ask("/session", { capabilities: {} });
    webkit.address += `/session/${sessionId}`;
    await webkit.ask("/window/rect", { width: 1000, height: 640 });
    return webkit;
  }

  async end() {
    await fetch(this.address, { method: "DELETE" }).finally(() => this.driver.kill());
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  async ask(path, body) {
    const response = await fetch(this.address + path, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  /**
   * @template Result
   * @param {() => Result} work It runs in the page.
   * @returns {Promise<Awaited<Result>>}
   */
  evaluate(work) {
    return this.ask("/execute/sync", { script: `return (${work})()`, args: [] });
  }

  /** @param {string} url */
  async visit(url) {
    await this.ask("/url", { url });
    await until("the game", () => this.evaluate(() => Boolean(document.querySelector("#cover.lifted"))));
  }

  /** @param {RegExp} wanted */
  find(wanted) {
    return until(`${wanted}`, async () => {
      const listing = await this.evaluate(() => Reflect.get(window, "controls"));
      return controlsIn(listing, 1).find(({ name }) => wanted.test(name));
    });
  }

  /** @param {RegExp[]} names */
  async click(...names) {
    const pause = { type: "pause", duration: 400 };
    for (const name of names) {
      // A card finds its place in its second frame.
      await this.find(name);
      await this.point([pause]);
      const { x, y } = await this.find(name);
      await this.point([{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, pause]);
      await this.point(["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 })));
    }
  }

  /** @param {object[]} actions */
  point(actions) {
    return this.ask("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /**
   * @param {string} id
   * @param {"click" | "value"} deed
   */
  async actOnElement(id, deed, body = {}) {
    const found = await this.ask("/element", { using: "css selector", value: `#${id}` });
    await this.ask(`/element/${Object.values(found)[0]}/${deed}`, body);
  }

  /** @param {string} name */
  async photograph(name) {
    await writeFile(join(setting("SCRATCH"), `${name}.png`), await this.ask("/screenshot"), "base64");
  }
}
