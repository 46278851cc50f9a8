// In an article, a swipe over the game scrolls the page, until the reader taps to play.

import { element } from "./elements.js";
import { isTouchScreen } from "./keyboard.js";

export function letArticleScroll() {
  document.documentElement.classList.add("embedded");
  const shield = element("shield", HTMLButtonElement);
  const raise = () => (shield.hidden = !isTouchScreen());
  raise();
  shield.onclick = () => (shield.hidden = true);
  // A reader who has scrolled on is reading again.
  new IntersectionObserver((changes) => changes.some((change) => !change.isIntersecting) && raise()).observe(document.body);
}
