// Files come by the picker, a drop or a paste, and leave as downloads.

import { element } from "./elements.js";
import { withGesture } from "./gesture.js";

/** The program refuses a longer file by its length alone. */
const MAX_BYTES = 256 * 2 ** 20;
const DOWNLOADS_KEPT = 3;
/** @type {Record<string, string>} */
const MEDIA_TYPES = { mp4: "video/mp4", gif: "image/gif", png: "image/png", svg: "image/svg+xml", csv: "text/csv" };

/** @type {{ name: string, length: number, content: Uint8Array | Error } | undefined} */
let handed;
let isNew = false;
/** @type {Set<string>} */
const downloaded = new Set();
/** The latest ones, with the address of each. @type {Map<string, { file: Blob, href: string }>} */
const kept = new Map();

/** @param {File | undefined} file */
async function receive(file) {
  if (!file) return;
  const content = await (file.size > MAX_BYTES ? new Blob() : file).arrayBuffer().then(
    (bytes) => new Uint8Array(bytes),
    () => new Error("the browser cannot read it"),
  );
  handed = { name: file.name, length: file.size, content };
  isNew = true;
}

export function listenForFiles() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    receive(event.dataTransfer?.files[0]);
  });
  const pasted = (/** @type {ClipboardEvent} */ event) => {
    const file = event.clipboardData?.files[0];
    if (file) event.stopPropagation();
    receive(file);
  };
  addEventListener("paste", pasted, { capture: true });
}

export function pickFile() {
  // WebKit forgets a picker that is not in the page.
  const picker = element("picker", HTMLInputElement);
  picker.value = "";
  picker.onchange = () => receive(picker.files?.[0]);
  withGesture("Choose a file", () => picker.click());
}

export function takeFileName() {
  const name = isNew ? handed?.name : undefined;
  isNew = false;
  return name;
}

/** @param {string} name */
export function fileLength(name) {
  if (handed?.name !== name) throw new Error("the page was handed no such file");
  if (handed.content instanceof Error) throw handed.content;
  return handed.length;
}

export function takeFile() {
  const content = handed?.content;
  handed = undefined;
  return content;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  // Otherwise a browser may take it for text, and add to its name.
  const file = new Blob([bytes], { type: "application/octet-stream" });
  downloaded.add(name);
  forget(name);
  kept.set(name, { file, href: URL.createObjectURL(file) });
  [...kept.keys()].slice(0, -DOWNLOADS_KEPT).forEach(forget);
  downloadAgain(name);
}

/** @param {string} name */
function forget(name) {
  URL.revokeObjectURL(kept.get(name)?.href ?? "");
  kept.delete(name);
}

/** @param {string} name */
export function wasDownloaded(name) {
  return downloaded.has(name);
}

/** @param {string} name */
function find(name) {
  const found = kept.get(name);
  if (!found) throw new Error(`the page no longer holds ${name}`);
  return found;
}

/** @param {string} name */
export function downloadAgain(name) {
  Object.assign(document.createElement("a"), { href: find(name).href, download: name }).click();
}

/** A download, with the type that another app knows it by. @param {string} name */
export function keptFile(name) {
  return new File([find(name).file], name, { type: MEDIA_TYPES[name.split(".").pop() ?? ""] });
}
