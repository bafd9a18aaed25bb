/** What the page gets from the browser: its address and its storage. */

import { Store } from "../../../client/platform.js";

/** The application's id at `/embed/{application id}/`, and undefined at `/`. */
export const applicationId = document.documentElement.dataset.application;
export const isEmbedded = applicationId !== undefined;
/** An embedded game may also be a window's top page, as in a chat's WebView. */
export const hasHost = isEmbedded && parent !== window;

/** An embedded game shares no storage with `/`, or with another application's game. */
export const NAMESPACE = isEmbedded ? `kosynka:${applicationId}` : "kosynka";
const store = new Store(() => localStorage, NAMESPACE);
export const recall = store.get.bind(store);
export const remember = store.set.bind(store);
/** For this tab alone, across its reloads. */
export const tabStore = new Store(() => sessionStorage, NAMESPACE);

/** They are removed from the address, so that neither a reload nor Back applies them again. */
function takeParameters() {
  const query = new URLSearchParams(location.search);
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(history.state, "", location.pathname);
  return { query, fragment };
}

/** What the address held when the page was opened: a deal, a contest, or a token. */
export const arrival = takeParameters();

/** @type {((fragment: URLSearchParams) => void)[]} */
const fragmentListeners = [];

/** @param {typeof fragmentListeners[number]} listener For links opened in a loaded page. */
export const onFragment = (listener) => fragmentListeners.push(listener);

addEventListener("hashchange", () => {
  const { fragment } = takeParameters();
  fragmentListeners.forEach((listener) => listener(fragment));
});
