// The size of the canvas, and full screen.

import { canvas, element } from "./elements.js";
import { withGesture } from "./gesture.js";

/** Some of the game's textures are a little larger than the canvas. */
const SPARE_PIXELS = 64;

/**
 * A screen can have more pixels than the graphics can draw at once. The canvas is then laid out smaller, and enlarged.
 * @param {number} largestTexture
 */
export function fitCanvasWithin(largestTexture) {
  const fit = () => {
    const most = (largestTexture - SPARE_PIXELS) / devicePixelRatio;
    const { clientWidth, clientHeight } = document.body;
    const { style } = element("stage", HTMLElement);
    style.setProperty("--most", `${most}px`);
    style.setProperty("--zoom", `${Math.max(1, clientWidth / most, clientHeight / most)}`);
  };
  fit();
  addEventListener("resize", fit);
}

/** In CSS pixels. */
export function canvasWidth() {
  return canvas.clientWidth;
}

export function canvasHeight() {
  return canvas.clientHeight;
}

/** An iPhone has none, and nor has a frame that was not allowed it. */
export function hasFullScreen() {
  return document.fullscreenEnabled === true;
}

/** The whole page fills the screen, so that its dialogs and its keyboard do too. */
export function toggleFullScreen() {
  if (document.fullscreenElement) return void document.exitFullscreen();
  // After a refusal the page is as it was.
  withGesture("Fill the screen", () => document.documentElement.requestFullscreen().catch(() => {}));
}
