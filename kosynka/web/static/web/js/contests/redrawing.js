/** Redrawing a live page under the hands of someone who is using it. */

/** @param {Element} element What tells a button from the others, whichever drawing it is in. */
const keyOf = (element) =>
  element.getAttribute("data-key") ??
  `${element.parentElement?.getAttribute("aria-labelledby")} ${element.textContent}`;

/**
 * Wraps `draw` so that it keeps the keyboard's focus, and waits while a button is being pressed.
 * @template Data
 * @param {HTMLElement} page
 * @param {(data: Data) => void} draw
 */
export function gently(page, draw) {
  let isPressed = false;
  /** @type {Data | null} */
  let due = null;

  /** @param {Data} data */
  function redraw(data) {
    due = isPressed ? data : null;
    if (isPressed) return;
    const focus = document.activeElement;
    const key = focus && page.contains(focus) ? keyOf(focus) : null;
    draw(data);
    if (key === null) return;
    const same = [...page.querySelectorAll("button")].find((other) => keyOf(other) === key);
    (same ?? page.parentElement)?.focus({ preventScroll: true });
  }

  page.addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Element && target.closest("button"))) return;
    isPressed = true;
    const press = new AbortController();
    const release = () => {
      press.abort();
      isPressed = false;
      setTimeout(() => due && redraw(due)); // after the click
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: press.signal });
    }
  });
  return redraw;
}
