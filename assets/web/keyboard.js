// A touch screen's keyboard. It rises for an unseen field, and what is typed there goes to the canvas as keys.

import { canvas, element } from "./elements.js";

/** bevy_egui looks for it by this name at each touch. */
const field = element("egui_text_agent", HTMLInputElement);
const coarsePointer = matchMedia("(pointer: coarse)");
const COMMAND_KEYS = /^(Enter|Escape|Tab|Delete|Home|End|Arrow.*)$/;
/** The letters of the field that the game has had. @type {string[]} */
let typed = [];

export function isTouchScreen() {
  return coarsePointer.matches;
}

/** @param {boolean} isTyping */
export function showKeyboard(isTyping) {
  if (field.hidden && !(isTyping && isTouchScreen())) return;
  field.hidden = !isTyping;
  field.value = "";
  typed = [];
  (isTyping ? field : canvas).focus({ preventScroll: true });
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

/** @param {KeyboardEvent} event */
function passOnCommand(event) {
  const erasesEarlierText = event.key === "Backspace" && !field.value;
  if (event.isComposing || !(erasesEarlierText || COMMAND_KEYS.test(event.key))) return;
  event.preventDefault();
  press(event.key);
  field.value = "";
  typed = [];
}

export function listenToKeyboard() {
  field.addEventListener("input", passOnChange);
  field.addEventListener("keydown", passOnCommand);
  // A tap takes the focus from the field, and some phones raise the keyboard only within one.
  canvas.addEventListener("click", () => field.hidden || field.focus({ preventScroll: true }));
  // The game still has the player's attention.
  addEventListener("blur", (event) => event.relatedTarget === field && event.stopPropagation(), { capture: true });
}
