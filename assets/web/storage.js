// The small stored files, such as the preferences. The program reads them as it starts, so they are in localStorage.

const PREFIX = "uprising/";

export function hasStorage() {
  try {
    return localStorage.length >= 0;
  } catch {
    return false;
  }
}

/** @param {string} name */
export function readStored(name) {
  return localStorage.getItem(PREFIX + name) ?? undefined;
}

/**
 * @param {string} name
 * @param {string | undefined} text Without it, the file is removed.
 */
export function writeStored(name, text) {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
  } catch (cause) {
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    throw isFull ? new Error("the browser's storage is full") : cause;
  }
}
