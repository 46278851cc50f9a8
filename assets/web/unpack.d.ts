// The module that the build makes from `src/bin/unpack.rs`.

export default function load(source: { module_or_path: Promise<ArrayBuffer> }): Promise<unknown>;
export class Unpacker {
  push(packed: Uint8Array): Uint8Array;
  finish(): void;
}
