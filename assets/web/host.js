// All that the program asks of the page. `src/platform/browser/page.rs` is the other side.

export * from "./address.js";
export * from "./cover.js";
export * from "./encoder.js";
export * from "./files.js";
export * from "./keyboard.js";
export * from "./screen.js";
export * from "./sharing.js";
export * from "./speaker.js";
export * from "./storage.js";
export * from "./store.js";
