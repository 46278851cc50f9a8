// A touch screen's keyboard. It rises for a hidden field, which bevy_egui makes and reads composed text from.

import { canvas } from "./elements.js";

const FIELD = "egui_text_agent";

export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * bevy_egui looks only as a finger lifts, which is a frame before a quick tap reaches a field.
 * @param {boolean} isTyping
 */
export function showKeyboard(isTyping) {
  const field = document.getElementById(FIELD);
  if (!field || (field.hidden && !(isTyping && isTouchScreen()))) return;
  field.hidden = !isTyping;
  (isTyping ? field : canvas).focus({ preventScroll: true });
}

/** @param {EventTarget | null} target */
function isField(target) {
  return target instanceof Element && target.id === FIELD;
}

/** Whole keys, such as Enter or those of a tablet with a keyboard, go to the game. @param {KeyboardEvent} event */
function passOn(event) {
  if (!isField(event.target) || event.isComposing || ["Unidentified", "Process"].includes(event.key)) return;
  event.stopPropagation();
  if (!event.ctrlKey && !event.metaKey) event.preventDefault();
  const { key, code, repeat, shiftKey, ctrlKey, altKey, metaKey } = event;
  canvas.dispatchEvent(new KeyboardEvent(event.type, { key, code, repeat, shiftKey, ctrlKey, altKey, metaKey }));
}

export function listenToKeyboard() {
  addEventListener("keydown", passOn, { capture: true });
  addEventListener("keyup", passOn, { capture: true });
  // The game still has the player's attention.
  addEventListener("blur", (event) => isField(event.relatedTarget) && event.stopPropagation(), { capture: true });
}
