// Loads the program, and starts it.

import { isEmbedded } from "./address.js";
import { TOO_LITTLE_MEMORY, firstFrame, reportFailedLoad, reportFault, stop } from "./cover.js";
import { canvas } from "./elements.js";
import { letArticleScroll } from "./embed.js";
import { listenForFiles } from "./files.js";
import { listenForGestures } from "./gesture.js";
import { guardInput } from "./input.js";
import { listenToKeyboard } from "./keyboard.js";
import { fetchProgram } from "./program.js";
import { fitCanvasWithin } from "./screen.js";
import load, { play } from "./uprising.js";

/** The smallest module that has a vector type. */
const USES_SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);

function canRunProgram() {
  return window.WebAssembly?.validate(USES_SIMD);
}

/** The side of the largest picture that the graphics can draw. There is none without WebGL2. */
function largestTexture() {
  const graphics = document.createElement("canvas").getContext("webgl2");
  if (!graphics) return undefined;
  const limits = [graphics.MAX_TEXTURE_SIZE, graphics.MAX_RENDERBUFFER_SIZE].map((name) => graphics.getParameter(name));
  graphics.getExtension("WEBGL_lose_context")?.loseContext();
  return Math.min(...limits);
}

/** A fault of the program is reported before it traps, and only a refusal of memory traps with no word. */
function listenForFailure() {
  canvas.addEventListener("webglcontextlost", () => stop("The browser has taken the graphics away from this page."));
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) stop(TOO_LITTLE_MEMORY);
    // What is thrown through the program leaves it unable to go on.
    else if (/wasm/.test(error?.stack)) reportFault(`${error}`);
  });
}

async function start() {
  if (isEmbedded()) letArticleScroll();
  if (!canRunProgram()) return stop("This browser is too old for Uprising, which needs WebAssembly with SIMD.");
  const side = largestTexture();
  if (!side) return stop("Uprising needs WebGL2. Turn on graphics acceleration, or try another browser.");
  fitCanvasWithin(side);
  listenForFailure();
  listenForGestures();
  listenForFiles();
  listenToKeyboard();
  guardInput();
  await load({ module_or_path: await fetchProgram() });
  play();
  if (isEmbedded()) return;
  canvas.focus();
  // The first frame comes before the copy for offline play. Without that copy the game still runs.
  await firstFrame;
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

start().catch(reportFailedLoad);
