// Loads the program, and starts it.

import { isEmbedded } from "./address.js";
import { progress, stop } from "./cover.js";
import { canvas } from "./elements.js";
import { listenForFiles } from "./files.js";
import { guardInput } from "./input.js";
import { listenToKeyboard } from "./keyboard.js";
import { startInTurn } from "./storage.js";
import load, { play } from "./uprising.js";

const TOO_LITTLE_MEMORY = "The browser has too little memory for this.";
/** The smallest module that has a vector type. */
const USES_SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);

function obstacle() {
  if (!window.WebAssembly?.validate(USES_SIMD) || !("DecompressionStream" in window)) {
    return "This browser is too old for Uprising, which needs WebAssembly with SIMD.";
  }
  const graphics = document.createElement("canvas").getContext("webgl2");
  graphics?.getExtension("WEBGL_lose_context")?.loseContext();
  return graphics ? undefined : "Uprising needs WebGL2. Turn on graphics acceleration, or try another browser.";
}

/** It is packed by the build, so that no server need know how. */
async function fetchProgram() {
  const response = await fetch(new URL("uprising.bin", import.meta.url));
  if (!response.ok || !response.body) throw new TypeError(`the server answered ${response.status}`);
  const counted = new TransformStream({
    transform(/** @type {Uint8Array} */ bytes, onward) {
      progress.value += bytes.length;
      onward.enqueue(bytes);
    },
  });
  const unpacked = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

/** A fault of the program is reported before it traps. Only a refusal of memory traps with no word. */
function listenForFailure() {
  canvas.addEventListener("webglcontextlost", () => stop("The browser has taken the graphics away from this page."));
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && stop(TOO_LITTLE_MEMORY));
}

async function start() {
  const why = obstacle();
  if (why) return stop(why);
  listenForFailure();
  listenForFiles();
  listenToKeyboard();
  guardInput();
  await load({ module_or_path: await fetchProgram() });
  await startInTurn(play);
  if (isEmbedded()) return;
  canvas.focus();
  // Without it the game still runs, but not offline.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

start().catch((/** @type {Error} */ error) => {
  stop(error instanceof RangeError ? TOO_LITTLE_MEMORY : "Uprising could not be loaded.", error.message);
});
