// Does what a browser allows only in answer to a click, a tap or a key: the picker, a tab, the clipboard, full screen.
//
// The game answers a gesture a frame or two after it. Most browsers allow that for some seconds. WebKit does not, but a
// timer that is set inside the gesture's event stands for the gesture, for one second.

import { canvas, element } from "./elements.js";

const IS_WEBKIT = navigator.vendor.startsWith("Apple");
const MILLISECONDS_OF_GRACE = 950;
const MILLISECONDS_BETWEEN_TIMERS = 25;

/** @typedef {{ label: string, act: () => void }} Deed */

/** @type {Deed[]} */
const waiting = [];
/** Those of the latest gesture that have yet to fire. @type {Set<ReturnType<typeof setTimeout>>} */
const timers = new Set();

/** The game took too long, so a real button asks for another gesture. @param {Deed} deed */
function askAgain({ label, act }) {
  const dialog = element("again", HTMLDialogElement);
  const onclick = () => {
    dialog.close();
    canvas.focus({ preventScroll: true });
    act();
  };
  Object.assign(element("deed", HTMLButtonElement), { textContent: label, onclick });
  if (!dialog.open) dialog.showModal();
}

function setTimers() {
  timers.forEach(clearTimeout);
  timers.clear();
  const began = performance.now();
  for (let delay = 0; delay < MILLISECONDS_OF_GRACE; delay += MILLISECONDS_BETWEEN_TIMERS) {
    const timer = setTimeout(() => {
      timers.delete(timer);
      const isInTime = performance.now() - began < MILLISECONDS_OF_GRACE;
      waiting.splice(0).forEach((deed) => (isInTime ? deed.act() : askAgain(deed)));
    }, delay);
    timers.add(timer);
  }
}

export function listenForGestures() {
  if (!IS_WEBKIT) return;
  for (const type of ["pointerup", "click", "keydown"]) {
    addEventListener(type, (event) => event.isTrusted && setTimers(), { capture: true });
  }
}

/**
 * @param {string} label What a button for it would say.
 * @param {() => void} act
 */
export function withGesture(label, act) {
  if (timers.size > 0) waiting.push({ label, act });
  else if (IS_WEBKIT || navigator.userActivation?.isActive === false) askAgain({ label, act });
  else act();
}
