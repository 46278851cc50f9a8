import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Software draws a few frames a second. */
export const PATIENCE_MILLISECONDS = 90_000;

/**
 * @template Found
 * @param {string} what
 * @param {() => Promise<Found | undefined | false>} look
 * @returns {Promise<Found>}
 */
export async function until(what, look) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MILLISECONDS; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${what}`);
}
