// What the page's address asks for, and what this tab had open there.

import { withGesture } from "./gesture.js";

const BOOKMARK = "uprising/bookmark";

const query = new URLSearchParams(location.search);
let unread = location.hash;
let shown = location.hash;
addEventListener("hashchange", () => (unread = shown = location.hash));

export function isEmbedded() {
  return query.has("embed");
}

export function siteAddress() {
  return location.origin + location.pathname;
}

export function hasFragment() {
  return location.hash !== "";
}

export function takeFragment() {
  const fragment = unread || undefined;
  unread = "";
  return fragment;
}

/** The visitor may just have changed the address, and the program not yet have heard of it. */
function hasNews() {
  return unread !== "" || location.hash !== shown;
}

export function clearFragment() {
  if (!shown || hasNews()) return;
  // A path alone could begin with two slashes, and so name another site.
  history.replaceState(null, "", siteAddress() + location.search);
  shown = "";
}

export function wantsStory() {
  return query.has("story");
}

/** So that a reload comes back to the story only while it is open. @param {boolean} isOpen */
export function nameStory(isOpen) {
  if (isOpen === wantsStory()) return;
  if (isOpen) query.set("story", "");
  else query.delete("story");
  const search = `${query}`.replace(/=(?=&|$)/g, "");
  history.replaceState(null, "", siteAddress() + (search && `?${search}`) + location.hash);
}

export function takeBookmark() {
  try {
    const { fragment, text } = JSON.parse(sessionStorage.getItem(BOOKMARK) ?? "{}");
    if (!text || fragment !== location.hash) return undefined;
    // The bookmark holds the link's run, as it was left.
    unread = "";
    return `${text}`;
  } catch {
    return undefined;
  }
}

/** @param {string} text */
export function keepBookmark(text) {
  if (hasNews()) return;
  try {
    // An older one must not outlast a refusal of this one.
    sessionStorage.removeItem(BOOKMARK);
    sessionStorage.setItem(BOOKMARK, JSON.stringify({ fragment: shown, text }));
  } catch {
    // A reload then begins afresh, and the shelf still has every run that was acted in.
  }
}

/** @param {string} address */
export function openTab(address) {
  withGesture("Open Uprising in a new tab", () => open(address, "_blank", "noopener"));
}

export function wantsControls() {
  return query.has("controls");
}

/** @param {string} listing */
export function listControls(listing) {
  Object.assign(window, { controls: listing });
}

/** @param {BeforeUnloadEvent} event */
const askToStay = (event) => event.preventDefault();

/** @param {boolean} wouldLoseWork */
export function warnBeforeLeaving(wouldLoseWork) {
  if (wouldLoseWork) addEventListener("beforeunload", askToStay);
  else removeEventListener("beforeunload", askToStay);
}
