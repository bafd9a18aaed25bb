/** Making the browser's Back close a dialog, with one history entry for each level of dialogs. */

/** @returns {number} */
const depth = () => history.state?.dialogs ?? 0;

let known = depth();

/** @param {number} levels */
export function reserveHistory(levels) {
  if (!history.state) history.replaceState({ dialogs: 0 }, "");
  while (depth() < levels) history.pushState({ dialogs: depth() + 1 }, "");
  known = depth();
}

/**
 * A dialog that is closed in another way leaves its entry for the next one: `history.back()` is
 * asynchronous, and would race with it. Back passes over such entries.
 * @param {() => boolean} stepBack Returns whether a dialog was open.
 */
export function onBack(stepBack) {
  addEventListener("popstate", ({ state }) => {
    const isBack = state !== null && depth() < known;
    known = depth();
    if (isBack && !stepBack()) history.back();
  });
}
