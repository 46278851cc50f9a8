// Keeps the browser from acting on what is meant for the game.

import { isEmbedded } from "./address.js";
import { canvas, element } from "./elements.js";

const PLAIN_KEYS = ["F1", "F3", "F9", "F10", "Tab"];
const KEYS_WITH_CONTROL = ["a", "i", "k", "o", "s", "y", "z", "+", "=", "-", "0"];
/** They would scroll the article around a frame. */
const SCROLLING_KEYS = [" ", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End"];

/** @param {KeyboardEvent} event */
function isForGame({ key, ctrlKey, metaKey, altKey }) {
  if (altKey) return false;
  if (ctrlKey || metaKey) return KEYS_WITH_CONTROL.includes(key.toLowerCase());
  return SCROLLING_KEYS.includes(key) || (PLAIN_KEYS.includes(key) && !isEmbedded());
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
  const writeText = (text) => write(text).catch(() => offerToCopy(text));
  Object.defineProperty(navigator, "clipboard", { value: Object.assign(real ?? {}, { writeText }) });
}

export function guardInput() {
  canvas.addEventListener("keydown", (event) => isForGame(event) && event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => isEmbedded() || event.preventDefault(), { passive: false });
  guardClipboard();
}
