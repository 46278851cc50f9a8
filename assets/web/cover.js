// The picture that stands over the canvas while the program loads, and when it cannot go on.

import { element } from "./elements.js";
import { hasStorage } from "./storage.js";

export const TOO_LITTLE_MEMORY = "The browser has too little memory for this.";

const cover = element("cover", HTMLElement);
export const progress = element("progress", HTMLProgressElement);
let hasStopped = false;

let announceFirstFrame = () => {};
/** @type {Promise<void>} */
export const firstFrame = new Promise((resolve) => (announceFirstFrame = resolve));

export function reportFirstFrame() {
  announceFirstFrame();
  if (!hasStopped) cover.classList.add("lifted");
}

/**
 * Only the first cause is told: the rest follow from it.
 * @param {string} news
 * @param {string} [detail]
 */
export function stop(news, detail = "") {
  if (hasStopped) return;
  hasStopped = true;
  const wasPlaying = cover.classList.contains("lifted");
  const comfort = wasPlaying && hasStorage() ? " Your run is kept: reload to go on with it." : "";
  element("news", HTMLElement).textContent = news + comfort;
  Object.assign(element("detail", HTMLElement), { textContent: detail, hidden: !detail });
  Object.assign(element("reload", HTMLButtonElement), { hidden: false, onclick: () => location.reload() });
  progress.hidden = true;
  cover.classList.remove("lifted");
}

export function isStopped() {
  return hasStopped;
}

/** @param {string} message */
export function reportFault(message) {
  console.error(message);
  const isMemory = /out of memory|capacity overflow/i.test(message);
  stop(isMemory ? TOO_LITTLE_MEMORY : "Uprising has met a fault of its own.", message);
}

/** @param {Error} error */
export function reportFailedLoad(error) {
  stop(error instanceof RangeError ? TOO_LITTLE_MEMORY : "Uprising could not be loaded.", error.message);
}
