// Stored files, and the locks that give each tab its own.

const PREFIX = "uprising/";
const STARTING = "uprising-starting";

/** @type {Set<string | undefined>} */
let heldElsewhere = new Set();
/** @type {Map<string, () => void>} */
const releases = new Map();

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
    throw isFull ? new Error("the browser's storage is full. Ctrl+S downloads the run") : cause;
  }
}

/** @param {string} name */
export function tryLock(name) {
  if (heldElsewhere.has(PREFIX + name)) return false;
  const released = new Promise((release) => releases.set(name, () => release(undefined)));
  navigator.locks?.request(PREFIX + name, () => released);
  return true;
}

/** @param {string} name */
export function unlock(name) {
  releases.get(name)?.();
}

/**
 * The program takes its locks as it starts, and cannot wait for an answer. So tabs start one at a time, and each is
 * first told what the others hold.
 * @param {() => void} start
 */
export async function startInTurn(start) {
  if (!navigator.locks || !hasStorage()) return start();
  await navigator.locks.request(STARTING, async () => {
    const { held = [] } = await navigator.locks.query();
    heldElsewhere = new Set(held.map((lock) => lock.name));
    start();
  });
}
