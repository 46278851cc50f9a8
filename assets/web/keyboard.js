// Typing goes to an unseen field, and from there to the canvas as keys. A canvas cannot raise a phone's keyboard, or take
// text from an input method or an emoji picker.

import { canvas, element } from "./elements.js";

/** bevy_egui looks for it by this name at each touch. */
const field = element("egui_text_agent", HTMLInputElement);
const coarsePointer = matchMedia("(pointer: coarse)");
/** These only begin a letter, or belong to the input method. */
const UNFINISHED_KEYS = ["Dead", "Process", "Unidentified"];
/** The letters of the field that the game has had. @type {string[]} */
let typed = [];

export function isTouchScreen() {
  return coarsePointer.matches;
}

/**
 * A phone moves the page to keep the field above its keyboard, and an input method lists its choices beside it.
 * @param {number} across
 * @param {number} down
 */
export function placeTyping(across, down) {
  const percent = (/** @type {number} */ share) => `${100 * Math.min(Math.max(share, 0), 0.98)}%`;
  Object.assign(field.style, { left: percent(across), top: percent(down) });
}

/** @param {boolean} isTyping */
export function showKeyboard(isTyping) {
  if (field.hidden && !isTyping) return;
  field.hidden = !isTyping;
  field.value = "";
  typed = [];
  (isTyping ? field : canvas).focus({ preventScroll: !(isTyping && isTouchScreen()) });
}

/** @param {string} key */
function press(key) {
  for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { key }));
}

/** A phone's keyboard rewrites whole words, and names no keys. */
function passOnChange() {
  const letters = [...field.value];
  while (typed.some((letter, place) => letter !== letters[place])) {
    typed.pop();
    press("Backspace");
  }
  letters.slice(typed.length).forEach(press);
  typed = letters;
}

/** A key that makes no text by itself goes to the canvas as it is. @param {KeyboardEvent} event */
function passOnKey(event) {
  const { type, key, ctrlKey, metaKey } = event;
  const isShortcut = (ctrlKey && !event.getModifierState("AltGraph")) || metaKey;
  const editsField = [...key].length === 1 ? !isShortcut : key === "Backspace" && field.value !== "";
  if (type === "keydown" && (event.isComposing || editsField || UNFINISHED_KEYS.includes(key))) return;
  const isUnhandled = canvas.dispatchEvent(new KeyboardEvent(type, event));
  if (type === "keyup" || ["Shift", "Control", "Alt", "Meta"].includes(key)) return;
  // The browser's own shortcuts still work, and it alone can reach the clipboard.
  if (!isShortcut || !isUnhandled) event.preventDefault();
  field.value = "";
  typed = [];
}

export function listenToKeyboard() {
  field.addEventListener("input", passOnChange);
  field.addEventListener("keydown", passOnKey);
  field.addEventListener("keyup", passOnKey);
  // The overlay reads a paste from the document, and would get it twice.
  field.addEventListener("paste", (event) => event.preventDefault());
  // A tap takes the focus from the field, and some phones raise the keyboard only within one.
  canvas.addEventListener("click", () => field.hidden || field.focus({ preventScroll: !isTouchScreen() }));
  // The game still has the player's attention.
  addEventListener("blur", (event) => event.relatedTarget === field && event.stopPropagation(), { capture: true });
}
