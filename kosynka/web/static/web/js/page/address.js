/** What the address brings: a deal, a contest, an embedded player's token. */

/** It is taken out of the address, so that neither a reload nor Back brings it again. */
function take() {
  const query = new URLSearchParams(location.search);
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(history.state, "", location.pathname);
  return { query, fragment };
}

export const arrival = take();

/** @type {((fragment: URLSearchParams) => void)[]} */
const listeners = [];

/** @param {typeof listeners[number]} listener Hears of links opened in a page already loaded. */
export const onFragment = (listener) => listeners.push(listener);

addEventListener("hashchange", () => {
  const { fragment } = take();
  listeners.forEach((listener) => listener(fragment));
});
