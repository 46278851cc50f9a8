// What the page's address asks for.

import { withGesture } from "./gesture.js";

const query = new URLSearchParams(location.search);
let unread = location.hash;
let shown = location.hash;
addEventListener("hashchange", () => (unread = shown = location.hash));

export function isEmbedded() {
  return query.has("embed");
}

export function wasReloaded() {
  const [arrival] = performance.getEntriesByType("navigation");
  return arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
}

export function siteAddress() {
  return location.origin + location.pathname;
}

export function hasFragment() {
  return unread !== "";
}

export function takeFragment() {
  const fragment = unread || undefined;
  unread = "";
  return fragment;
}

/** @param {string} fragment */
export function showFragment(fragment) {
  const hash = fragment && `#${fragment}`;
  // The visitor may just have changed the address, and the news of that is still on its way.
  if (hash === shown || location.hash !== shown || unread) return;
  // A path alone could begin with two slashes, and so name another site.
  history.replaceState(null, "", siteAddress() + location.search + hash);
  shown = location.hash;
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
