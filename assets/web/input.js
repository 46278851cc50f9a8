// Keeps the browser from acting on what is meant for the game.

import { isEmbedded } from "./address.js";
import { canvas, element } from "./elements.js";
import { withGesture } from "./gesture.js";

const FUNCTION_KEYS = ["F1", "F3", "F9", "F10", "F11", "F12"];
const KEYS_WITH_CONTROL = ["a", "i", "k", "o", "s", "y", "z", "+", "=", "-", "0"];
/** They would scroll the article around a frame. */
const SCROLLING_KEYS = [" ", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End"];

/** @param {KeyboardEvent} event */
function isForGame({ key, ctrlKey, metaKey, altKey }) {
  if (altKey) return false;
  if (ctrlKey || metaKey) return KEYS_WITH_CONTROL.includes(key.toLowerCase());
  return SCROLLING_KEYS.includes(key) || FUNCTION_KEYS.includes(key) || (key === "Tab" && !isEmbedded());
}

/** @param {string} text */
function offerToCopy(text) {
  element("copy", HTMLDialogElement).showModal();
  Object.assign(element("copied", HTMLTextAreaElement), { value: text }).select();
}

/** The overlay writes to the clipboard unasked, and would never say that a browser had refused. */
function guardClipboard() {
  /** @type {Clipboard | undefined} */
  const real = navigator.clipboard;
  const write = real?.writeText.bind(real) ?? (() => Promise.reject());
  /** @param {string} text */
  const writeText = async (text) => withGesture("Copy to the clipboard", () => write(text).catch(() => offerToCopy(text)));
  Object.defineProperty(navigator, "clipboard", { value: Object.assign(real ?? {}, { writeText }) });
}

/** A Mac's browser never says that a key has come up while Cmd is held, so the game would take it to be down for good. */
function releaseKeysUnderCommand() {
  /** The press of each, by the key's code. @type {Map<string, KeyboardEvent>} */
  const held = new Map();
  const release = (/** @type {KeyboardEvent} */ { key, code, metaKey }) => {
    if (held.delete(code)) canvas.dispatchEvent(new KeyboardEvent("keyup", { key, code, metaKey }));
  };
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    if (event.repeat || ["Meta", "Shift", "Control", "Alt"].includes(event.key)) return;
    release(event);
    held.set(event.code, event);
  };
  const lifted = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Meta") held.forEach(release);
    else held.delete(event.code);
  };
  addEventListener("keydown", (event) => event.isTrusted && pressed(event), { capture: true });
  addEventListener("keyup", (event) => event.isTrusted && lifted(event), { capture: true });
}

export function guardInput() {
  releaseKeysUnderCommand();
  canvas.addEventListener("keydown", (event) => isForGame(event) && event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => isEmbedded() || event.preventDefault(), { passive: false });
  guardClipboard();
}
