/** Whether things may move, and a win's shower of suits. */

import { el, sprite } from "../page/dom.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const mayMove = () => !reducedMotion.matches && !document.hidden;

export function celebrate() {
  if (!mayMove()) return;
  const shower = el("div", { class: "shower" });
  document.body.append(shower);
  const falls = Array.from({ length: 52 }, (_, at) => {
    const suit = sprite(`suit-${"CDHS"[at % 4]}`);
    suit.style.left = `${Math.random() * 100}%`;
    shower.append(suit);
    const [drift, spin] = [Math.random() * 200 - 100, Math.random() * 720 - 360];
    return suit.animate(
      { transform: ["none", `translate(${drift}px, calc(100vh + 80px)) rotate(${spin}deg)`] },
      { duration: 1800 + Math.random() * 1500, delay: Math.random() * 1200, easing: "ease-in" },
    ).finished;
  });
  Promise.allSettled(falls).then(() => shower.remove());
}
