// The system's own share sheet, and the clipboard for a player who has no keys.

import { canvas, element } from "./elements.js";
import { keptFile } from "./files.js";
import { withGesture } from "./gesture.js";

/** @type {string | undefined} */
let pasted;

export function hasShareSheet() {
  return "share" in navigator;
}

/**
 * @param {string} label
 * @param {ShareData} data
 */
function send(label, data) {
  // It is also refused when the player closes the sheet, which needs no answer.
  withGesture(label, () => navigator.share(data).catch(() => {}));
}

/**
 * @param {string} title
 * @param {string} url
 */
export function sendLink(title, url) {
  send("Send the link", { title, url });
}

/** @param {string} name */
export function sendFile(name) {
  const files = [keptFile(name)];
  if (!navigator.canShare?.({ files })) throw new Error("this browser cannot send such a file; it is among your downloads");
  send("Send the file", { files });
}

/** A real field can be pasted into, whatever the browser allows the page. */
function askByField() {
  const dialog = element("paste", HTMLDialogElement);
  const field = element("pasted", HTMLTextAreaElement);
  field.value = "";
  // The overlay would take it too.
  field.onpaste = (event) => event.stopPropagation();
  field.oninput = (event) => {
    if (!(event instanceof InputEvent) || !event.inputType.startsWith("insertFromPaste")) return;
    pasted = field.value;
    dialog.close();
    canvas.focus({ preventScroll: true });
  };
  dialog.showModal();
}

export function askForPaste() {
  const read = async () => (pasted = await navigator.clipboard.readText());
  withGesture("Paste", () => read().catch(askByField));
}

export function takePastedText() {
  const text = pasted;
  pasted = undefined;
  return text;
}
