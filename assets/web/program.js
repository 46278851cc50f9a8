// Fetches the program. The build packs it with xz, so that no server need know how, and it is unpacked as it comes.

import { progress, reportFailedLoad } from "./cover.js";
import loadUnpacker, { Unpacker } from "./unpack.js";

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) throw new TypeError(`the server answered ${response.status}`);
  return response.body;
}

/**
 * The compiler would only say that its stream had failed, and not why.
 * @template Result
 * @param {() => Result} work
 */
function reporting(work) {
  try {
    return work();
  } catch (error) {
    reportFailedLoad(/** @type {Error} */ (error));
    throw error;
  }
}

export async function fetchProgram() {
  const loading = fetchFile("unpack_bg.wasm").then((body) => new Response(body).arrayBuffer());
  const [packed] = await Promise.all([fetchFile("uprising.bin"), loadUnpacker({ module_or_path: loading })]);
  const unpacker = new Unpacker();
  const unpacking = new TransformStream({
    transform(/** @type {Uint8Array} */ bytes, onward) {
      progress.value += bytes.length;
      const unpacked = reporting(() => unpacker.push(bytes));
      if (unpacked.length > 0) onward.enqueue(unpacked);
    },
    flush: () => reporting(() => unpacker.finish()),
  });
  return new Response(packed.pipeThrough(unpacking), { headers: { "Content-Type": "application/wasm" } });
}
